<spawn x="10" y="10" angle="0" teamId="red" playerId="ace"/>
<spawn x="10" y="30" angle="0" teamId="red"/>
<spawn x="10" y="50" angle="0" teamId="blue"/>
<spawn x="10" y="70" angle="0" teamId="green"/>
<Zone effect="death" teamId="red"><ShapeCircle radius="20"><Point x="100" y="100"/></ShapeCircle></Zone>
<Zone effect="win" playerId="ace"><ShapeCircle radius="20"><Point x="200" y="100"/></ShapeCircle></Zone>
<Zone effect="death" teamId="green">
  <ShapeCircle radius="0" growth="10"><Point x="300" y="100"/></ShapeCircle>
</Zone>
<Zone effect="fortress" teamId="blue"><ShapeCircle radius="5"><Point x="0" y="0"/></ShapeCircle></Zone>
