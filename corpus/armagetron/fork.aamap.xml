<Spawn x="10" y="10" angle="0"><Spawn x="70" y="80"/></Spawn>
<Zone effect="speed" speed="10" delay="2" name="boost">
  <ShapeCircle radius="20"><Point x="100" y="100"/></ShapeCircle>
</Zone>
