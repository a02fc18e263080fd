#100
bench ambient switch~
2 g 100
~
* The other common stock trigger: keep a count in a global, and pick a line by it.
eval visits %visits% + 1
if %visits% > 5
  set visits 1
end
global visits
switch %visits%
  case 1
    %echo% A cold draught runs along the floor.
  break
  case 2
    %echo% Somewhere above, a bell tolls %visits% times.
  break
  case 3
    %echo% The torches gutter as %actor.name% passes.
  break
  case 4
    %echo% Water drips into a distant pool.
  break
  default
    %echo% All is still.
  break
done
~
$~
