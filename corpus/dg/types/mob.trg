#1000
global~
0 ab 100
~
emote polishes the lamp.
~
#1001
random~
0 b 100
~
emote hums.
~
#1002
command~
0 c 100
sal~
if %cmd% == salute
  say At ease, %actor.name%. You said %arg%.
else
  return 0
end
~
#1003
speech~
0 d 1
ferry "how much"~
say The ferry is two coins, %actor.name%.
~
#1004
act~
0 e 0
drops a lamp~
say Careful with %object.shortdesc%, %actor.name%!
~
#1005
death~
0 f 100
~
%echo% The warden curses %actor.name%.
return 0
~
#1006
greet~
0 g 100
~
if %actor.level% < 5
  return 0
  say Not yet, %actor.name%.
else
  say Welcome from the %direction%.
end
~
#1007
greet-all~
0 h 100
~
say I hear someone.
~
#1008
entry~
0 i 100
~
if %self.room.name% == Room 2
  return 0
  %echo% The warden will not leave her post.
end
~
#1009
receive~
0 j 100
~
if %object.name% == lamp
  wait 1
  say Thank you for %object.shortdesc%.
else
  return 0
end
~
#1010
fight~
0 k 100
~
say Take that, %actor.name%!
~
#1011
hit-percent~
0 l 50
~
say Mercy, %actor.name%!
~
#1012
bribe~
0 m 10
~
say %amount% coins will do, %actor.name%.
~
#1013
load~
0 n 100
~
emote takes up her post.
~
#1014
memory~
0 o 100
~
say You again, %actor.name%!
~
#1015
cast~
0 p 100
~
say Keep your %spellname% to yourself, %actor.name%.
return 0
~
#1016
leave~
0 q 100
~
if %direction% == north
  return 0
  say Nobody goes north, %actor.name%.
end
~
#1017
door~
0 r 100
~
say Do not %cmd% the %direction% gate, %actor.name%.
return 0
~
#1018
time~
0 t 1
~
say It is %time% and all is well.
~
#1019
damage~
0 u 100
~
eval half %damage% / 2
return %half%
~
#1020
remember~
0 d 0
fool~
mremember %actor%
~
$~
