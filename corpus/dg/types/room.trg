#1200
global~
2 ab 100
~
%echo% The tide turns.
~
#1201
random~
2 b 100
~
%echo% Water drips.
~
#1202
command~
2 c 100
n~
if %actor.level% < 5
  %send% %actor% The fog turns you round.
else
  return 0
end
~
#1203
speech~
2 d 0
let me out~
%teleport% %actor% %self.north(vnum)%
~
#1204
zone-reset~
2 f 100
~
%door% %self.vnum% north flags abc
~
#1205
enter~
2 g 100
~
if %actor.gold% < 1
  return 0
else
  nop %actor.gold(-1)%
  wait 1
  %echo% %actor.name% pays at the %direction% turnstile.
end
~
#1206
drop~
2 h 100
~
%echo% The well swallows %object.shortdesc%.
%purge% %object%
~
#1207
cast~
2 p 100
~
%echo% The %spellname% dies before it reaches %victim.name%.
return 0
~
#1208
leave~
2 q 100
~
%send% %actor% The mud holds you back from the %direction%.
return 0
~
#1209
door~
2 r 100
~
if %cmd% == open
  return 0
  %send% %actor% The %direction% gate is rusted shut.
end
~
#1210
login~
2 s 100
~
%send% %actor% Welcome back, %actor.name%.
~
#1211
time~
2 t 20
~
%echo% The lamps are lit at %time%.
~
$~
