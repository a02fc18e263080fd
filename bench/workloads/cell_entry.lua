-- cell_entry.map as a programmer would port it: a function for each cell that has a trigger.
local GDI = 0
local on_cell = {
  [10010] = function(position)
    if position == house_position(GDI) then
      show_text("5")
      play_sound("7")
    end
  end,
}
---@param position integer
---@param cell integer
return function(_, position, cell)
  local entered = on_cell[cell]
  if entered then entered(position) end
end
