#10
Warden hails a traveller~
0 g 100
~
if %actor.varexists(toll_paid)%
  say Welcome back, %actor.name%.
  open gate
else
  set price 10
  wait 1 s
  say Halt, %actor.name% %actor.title%. The toll is %price% coins.
end
~
#11
Warden takes the toll~
0 m 1
~
wait 1
if %amount% < 10
  eval short 10 - %amount%
  say That is %short% too few. Take it back.
  nop %actor.gold(%amount%)%
  halt
end
set toll_paid %amount%
remote toll_paid %actor.id%
eval takings %takings% + %amount%
global takings
open gate
wait 5 s
close gate
~
#12
Warden hears the watchword~
0 d 1
heron~
%echo% The warden glances up and down the road.
open gate
wait 5 s
close gate
~
#20
Gong is struck once too often~
1 c 4
strike~
eval blows %blows% + 1
global blows
oring %blows%
if %blows% == 2
  %force% %actor% say heron
  %echo% The gong cracks.
  %purge% %self%
  %echo% Nobody hears this.
end
~
$~
