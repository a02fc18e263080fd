<spawn x="0" y="100" angle="0"/>
<Zone>
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="all">
    <Target count="1"><Effect effect="point" score="1"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone>
  <ShapeCircle radius="30"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="all">
    <Target count="1"><Effect effect="point" score="555"/></Target>
  </User></EffectGroup></Inside>
</Zone>
