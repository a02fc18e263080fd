<Ownership>
  <TeamOwnership teamId="red" playerId="r1,r2,r3"/>
  <TeamOwnership teamId="blue" playerId="b1,b2,b3"/>
</Ownership>
<Spawn x="0" y="0" angle="0"/>
<Zone playerId="r1" teamId="red">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User user="all">
      <Target><Effect effect="point" description="all"/></Target>
    </User></EffectGroup>
    <EffectGroup><User user="owner">
      <Target><Effect effect="point" description="owner"/></Target>
    </User></EffectGroup>
    <EffectGroup><User user="ownerTeam">
      <Target><Effect effect="point" description="ownerTeam"/></Target>
    </User></EffectGroup>
    <EffectGroup><User user="allButOwner">
      <Target><Effect effect="point" description="allButOwner"/></Target>
    </User></EffectGroup>
    <EffectGroup><User user="allButTeamOwner">
      <Target><Effect effect="point" description="allButTeamOwner"/></Target>
    </User></EffectGroup>
  </Enter>
</Zone>
