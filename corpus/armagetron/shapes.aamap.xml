<Spawn x="0" y="0" angle="0"/>
<Zone name="arm">
  <ShapePolygon rotation="0;0.7853982">
    <Point x="100" y="100"/><Color/>
    <Point x="0" y="-1"/><Point x="50" y="-1"/><Point x="50" y="1"/><Point x="0" y="1"/>
  </ShapePolygon>
  <Inside>
    <EffectGroup><User>
      <Target><Effect effect="death"/></Target>
    </User></EffectGroup>
  </Inside>
</Zone>
<Zone name="ball">
  <ShapeCircle radius="5" scale="1;1"><Point x="300;10" y="0"/></ShapeCircle>
  <Inside>
    <EffectGroup><User>
      <Target><Effect effect="death"/></Target>
    </User></EffectGroup>
  </Inside>
</Zone>
<Zone name="gate">
  <ShapePolygon>
    <Point x="500" y="500"/><Color/>
    <Point x="0" y="-1"/><Point x="50" y="-1"/><Point x="50" y="1"/><Point x="0" y="1"/>
  </ShapePolygon>
  <Inside>
    <EffectGroup><User>
      <Target><Effect effect="death"/></Target>
    </User></EffectGroup>
  </Inside>
</Zone>
<Zone name="lever">
  <ShapeCircle radius="20"><Point x="0" y="200"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <ZoneInfluence name="gate">
        <Point x="0" y="400"/><Scale scale="2"/><Rotation rotation="1.5707964"/>
        <Color hexCode="0x00ff00"/>
      </ZoneInfluence>
    </User></EffectGroup>
  </Enter>
</Zone>
