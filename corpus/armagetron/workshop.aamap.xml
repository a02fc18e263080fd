<spawn x="0" y="100" angle="0" teamId="red"/>
<spawn x="0" y="200" angle="0" teamId="blue"/>
<Zone name="toll" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="ownerTeam">
    <Target count="1"><Effect effect="point" score="1"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone name="bonus" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="all">
    <Target count="1"><Effect effect="point" score="2"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone effect="fortress" teamId="blue"><ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle></Zone>
<Zone effect="fortress" teamId="blue"><ShapeCircle radius="20"><Point x="300" y="0"/></ShapeCircle></Zone>
<Zone effect="fortress" teamId="red"><ShapeCircle radius="20"><Point x="400" y="0"/></ShapeCircle></Zone>
