#1100
random~
1 b 100
~
%echo% The bell hums.
~
#1101
command~
1 c 2
ring~
%echo% %actor.name% rings the bell %arg%.
~
#1102
timer~
1 f 100
~
%echo% The bell rusts away.
%purge% %self%
~
#1103
get~
1 g 100
~
if %actor.str% < 15
  return 0
  %send% %actor% It is too heavy.
end
~
#1104
drop~
1 h 100
~
%send% %actor% It sticks to your hand.
return 0
~
#1105
give~
1 i 100
~
%echo% The bell passes from %actor.name% to %victim.name%.
~
#1106
wear~
1 j 0
~
if %actor.align% < 0
  return 0
  %send% %actor% It burns you.
end
~
#1107
remove~
1 l 0
~
%send% %actor% Your fingers will not open.
return 0
~
#1108
load~
1 n 100
~
otimer 3
~
#1109
cast~
1 p 100
~
%echo% The bell drinks up the %spellname% of %actor.name%.
return 0
~
#1110
leave~
1 q 100
~
%send% %actor% A cord trips you on your way %direction%.
return 0
~
#1111
consume~
1 s 0
~
%send% %actor% It is too stale to %command%.
return 0
~
#1112
time~
1 t 6
~
%echo% The bell tolls %time%.
~
$~
