#300
Ferryman asks for his lantern~
0 g 100
~
if %actor.is_pc% && !%actor.varexists(found_lantern)%
  wait 1 s
  say No crossing without my lantern, %actor.name%. It is somewhere in the boathouse.
end
~
#301
Ferryman takes his lantern~
0 j 100
~
if %object.vnum% != 300
  return 0
  say I have no use for %object.shortdesc%.
  halt
end
wait 1
%purge% %object%
set found_lantern 1
remote found_lantern %actor.id%
nop %actor.gold(%reward%)%
say Here are %reward% coins. Say when you want to cross.
~
#302
Ferryman rows across~
0 d 1
cross crossing~
if %actor.varexists(found_lantern)%
  wait 2 s
  %teleport% %actor% 302
  %send% %actor% The boat grinds onto the shingle.
end
~
#303
Nets hide the lantern~
2 c 100
search~
if nets /= %arg% && !%searched%
  %send% %actor% Something clinks under the nets.
  %load% obj 300
  set searched 1
  global searched
else
  %send% %actor% You find nothing.
end
~
$~
