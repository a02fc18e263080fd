#10
Warden hails a traveller~
0 g 100
~
if %direction% == south
  wait 1 s
  say Halt, %actor.name%. The toll is 10 coins, or the watchword.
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
say Through you go.
open gate
wait 5 s
close gate
~
#12
Warden hears the watchword~
0 d 1
heron~
wait 1
%echo% The warden glances up and down the road.
open gate
wait 5 s
close gate
~
$~
