<Spawn x="0" y="0" angle="0"/>
<Zone name="ring">
  <ShapeCircle radius="20"><Point x="0" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <Target><Effect effect="point" score="1"/></Target>
    </User></EffectGroup>
  </Enter>
  <Inside>
    <EffectGroup><User>
      <Target count="3"><Effect effect="point" score="2"/></Target>
    </User></EffectGroup>
  </Inside>
  <Leave>
    <EffectGroup><User>
      <Target><Effect effect="point" score="3"/></Target>
    </User></EffectGroup>
  </Leave>
  <Outside>
    <EffectGroup><User>
      <Target count="3"><Effect effect="point" score="4"/></Target>
    </User></EffectGroup>
  </Outside>
</Zone>
