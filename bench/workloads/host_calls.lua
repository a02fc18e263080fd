-- host_calls.trg as a programmer would port it.
local is_pc, level, damage, send = is_pc, level, damage, send
---@param _ fun(text: string)
---@param actor integer
return function(_, actor)
  for i = 0, 29 do
    if is_pc(actor) and level(actor) > i then damage(actor, i) end
    send(actor, "The floor burns.")
  end
end
