<spawn x="0" y="300" angle="0" teamId="green"/>
<spawn x="0" y="100" angle="0" teamId="red"/>
<spawn x="0" y="200" angle="0" teamId="blue"/>
<Zone name="gift" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="ownerTeam">
    <Target count="1"><Effect effect="point" score="7"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone name="toll" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="ownerTeam">
    <Target count="1"><Effect effect="point" score="1"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone name="bonus" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside><EffectGroup><User user="all">
    <Target count="1"><Effect effect="point" score="3"/></Target>
  </User></EffectGroup></Inside>
</Zone>
<Zone effect="fortress" teamId="blue"><ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle></Zone>
<Zone effect="fortress" teamId="red"><ShapeCircle radius="20"><Point x="400" y="0"/></ShapeCircle></Zone>
<Zone effect="fortress" teamId="red"><ShapeCircle radius="20"><Point x="500" y="0"/></ShapeCircle></Zone>
