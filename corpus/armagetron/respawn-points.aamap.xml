<spawn x="10" y="10" angle="0" use="respawn"/>
<spawn x="20" y="20" angle="0" use="start"/>
<spawn x="30" y="30" angle="0" use="respawn"/>
