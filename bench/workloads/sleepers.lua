-- Coroutines that wake, act and sleep. The game can schedule them itself, or leave that to a
-- calendar queue here: a ring of reused lists, one for each tic.
local RING = 25 -- one more than the longest sleep
local create, resume, yield, heal = coroutine.create, coroutine.resume, coroutine.yield, heal

---@param period integer
local function script(period)
  yield()
  while true do
    heal(period)
    yield(period)
  end
end

---@param periods integer[]
---@return fun() tick
local function schedule(periods)
  local ring, counts, now = {}, {}, 0
  for slot = 0, RING - 1 do ring[slot], counts[slot] = {}, 0 end
  for index, period in ipairs(periods) do
    local sleeper = create(script)
    resume(sleeper, period)
    ring[0][index], counts[0] = sleeper, index
  end
  return function()
    local slot = now % RING
    local due = ring[slot]
    for index = 1, counts[slot] do
      local sleeper = due[index]
      local _, delay = resume(sleeper)
      local later = (now + delay) % RING
      local count = counts[later] + 1
      ring[later][count], counts[later] = sleeper, count
    end
    counts[slot], now = 0, now + 1
  end
end

return script, schedule
