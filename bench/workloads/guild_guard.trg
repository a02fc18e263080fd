#100
bench guild guard~
2 g 100
~
* The commonest stock trigger: look at who comes, and turn some away.
if %actor.is_pc%
  if %direction% == north
    if %actor.class% != Warrior
      return 0
      %send% %actor% The guard bars your way, %actor.name%.
      %echoaround% %actor% The guard turns %actor.name% away.
    elseif %actor.level% < 10
      %send% %actor% The guard eyes you doubtfully, and steps aside.
    else
      %echo% The guard salutes %actor.name%.
    end
  end
end
~
$~
