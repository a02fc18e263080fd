-- guild_guard.trg as a programmer would port it.
---@param echo fun(text: string)
---@param actor integer
---@param direction string
---@return integer verdict
return function(echo, actor, direction)
  if is_pc(actor) and direction == "north" then
    if class(actor):lower() ~= "warrior" then
      send(actor, "The guard bars your way, " .. name(actor) .. ".")
      echoaround(actor, "The guard turns " .. name(actor) .. " away.")
      return 0
    elseif level(actor) < 10 then
      send(actor, "The guard eyes you doubtfully, and steps aside.")
    else
      echo("The guard salutes " .. name(actor) .. ".")
    end
  end
  return 1
end
