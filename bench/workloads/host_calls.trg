#100
bench host calls~
2 g 100
~
set i 0
while %i% < 30
  if %actor.is_pc% && %actor.level% > %i%
    %damage% %actor% %i%
  end
  %send% %actor% The floor burns.
  eval i %i% + 1
done
~
$~
