-- ambient_switch.trg as a programmer would port it.
local room = { visits = 0 }
---@param echo fun(text: string)
---@param actor integer
return function(echo, actor)
  local visits = room.visits + 1
  if visits > 5 then visits = 1 end
  room.visits = visits
  if visits == 1 then
    echo("A cold draught runs along the floor.")
  elseif visits == 2 then
    echo("Somewhere above, a bell tolls " .. visits .. " times.")
  elseif visits == 3 then
    echo("The torches gutter as " .. name(actor) .. " passes.")
  elseif visits == 4 then
    echo("Water drips into a distant pool.")
  else
    echo("All is still.")
  end
end
