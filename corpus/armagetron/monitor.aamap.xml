<!-- trigc: allow-file engine-ignores-attribute since trigc honours what the game skips -->
<Spawn x="0" y="0" angle="0"/>
<Zone name="hill">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside>
    <EffectGroup><User>
      <MonitorInfluence name="hold" influenceSlide="3" marked="true"/>
    </User></EffectGroup>
  </Inside>
</Zone>
<Zone name="drain">
  <ShapeCircle radius="20"><Point x="200" y="0"/></ShapeCircle>
  <Inside>
    <EffectGroup><User>
      <MonitorInfluence name="hold" influence="0;-1" marked="false"/>
    </User></EffectGroup>
  </Inside>
</Zone>
<Monitor name="hold" init="2" drift="-1" high="10">
  <OnOver value="8">
    <EffectGroup><User marked="true">
      <Target count="1"><Effect effect="point" description="marked"/></Target>
    </User></EffectGroup>
    <EffectGroup><User marked="false">
      <Target count="1"><Effect effect="point" description="unmarked"/></Target>
    </User></EffectGroup>
    <EffectGroup><User positive="false">
      <Target count="1"><Effect effect="point" description="negative"/></Target>
    </User></EffectGroup>
    <MonitorInfluence name="siren" influence="0:1"/>
  </OnOver>
  <OnUnder value="0.5">
    <EffectGroup><User>
      <Target count="1"><Effect effect="point" description="under"/></Target>
    </User></EffectGroup>
  </OnUnder>
  <InRange low="4" high="5">
    <EffectGroup><User>
      <Target count="1"><Effect effect="point" description="within"/></Target>
    </User></EffectGroup>
  </InRange>
  <OutsideRange low="-1" high="9">
    <EffectGroup><User>
      <Target count="1"><Effect effect="point" description="outside"/></Target>
    </User></EffectGroup>
  </OutsideRange>
</Monitor>
<Monitor name="siren">
  <OnOver value="1">
    <ZoneInfluence name="hill"><Rotation rotation="0;2:0;3"/></ZoneInfluence>
  </OnOver>
</Monitor>
