<team teamid="south">
  <player playerid="keeper"><spawn x="100" y="10" angle="90"/></player>
  <spawn x="200" y="10" angle="90"/>
  <spawn x="300" y="10" angle="90"/>
</team>
<spawn x="200" y="490" angle="270" teamId="north"/>
<spawn x="10" y="250" angle="0" teamId="west"/>
<spawn x="490" y="250" angle="180" teamId="east"/>
<spawn x="400" y="400" angle="0" teamId="annex"/>
<spawn x="250" y="250" angle="0" playerId="guest"/>
<spawn x="50" y="50" angle="0"/>
