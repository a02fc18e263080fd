<Ownership>
  <TeamOwnership teamId="red" playerId="r1,r2,r3"/>
  <TeamOwnership teamId="blue" playerId="b1,b2,b3"/>
</Ownership>
<Spawn x="0" y="0" angle="0"/>
<Zone>
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup owners="r1,b2" teamOwners="blue"><User>
      <Target target="self"><Effect effect="point" description="self"/></Target>
      <Target target="teammate"><Effect effect="point" description="teammate"/></Target>
      <Target target="team"><Effect effect="point" description="team"/></Target>
      <Target target="all"><Effect effect="point" description="all"/></Target>
      <Target target="allButSelf"><Effect effect="point" description="allButSelf"/></Target>
      <Target target="another"><Effect effect="point" description="another"/></Target>
      <Target target="owner"><Effect effect="point" description="owner"/></Target>
      <Target target="ownerTeam"><Effect effect="point" description="ownerTeam"/></Target>
      <Target target="ownerTeamTeammate"><Effect effect="point" description="ownerTeamTeammate"/></Target>
      <Target target="anyDead"><Effect effect="point" description="anyDead"/></Target>
      <Target target="allDead"><Effect effect="point" description="allDead"/></Target>
      <Target target="anotherTeammateDead"><Effect effect="point" description="anotherTeammateDead"/></Target>
      <Target target="anotherNotTeammateDead"><Effect effect="point" description="anotherNotTeammateDead"/></Target>
      <Target target="singleDeadOwner"><Effect effect="point" description="singleDeadOwner"/></Target>
    </User></EffectGroup>
  </Enter>
</Zone>
