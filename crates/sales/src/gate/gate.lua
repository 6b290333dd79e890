-- A gate in Redis: the same gate as memory.rs. ARGV[1] names what to do, and the rest are its arguments.

local state, taken, admitted, ordered, admissions, line, queue, failures = unpack(KEYS)
local GROUP = 'writers'
local MOST_FAILURES = 100000
-- A writer that has not ended what it took for this long is taken for dead.
local ABANDONED_MS = 5000
local KEPT_SECONDS = 3600

local function number(key, field)
  return tonumber(redis.call('HGET', key, field)) or 0
end

-- Returns the admission, if it was still waiting. Its turn is also its id in the queue.
local function finish(id)
  local json = redis.call('HGET', admissions, id)
  if not json then return nil end
  local admission, turn = cjson.decode(json), redis.call('ZSCORE', line, id)
  redis.call('HINCRBY', state, 'admitted', -admission.quantity)
  if redis.call('HINCRBY', admitted, admission.call.member, -admission.quantity) == 0 then
    redis.call('HDEL', admitted, admission.call.member)
  end
  redis.call('HDEL', admissions, id)
  redis.call('ZREM', line, id)
  if admission.ticket ~= cjson.null then
    redis.call('XACK', queue, GROUP, turn .. '-0')
    redis.call('XDEL', queue, turn .. '-0')
  end
  return admission
end

local actions = {}

function actions.admit(id, member, quantity, least_revision, limit, most_queued, is_queued, json)
  quantity, limit = tonumber(quantity), tonumber(limit)
  if number(state, 'revision') < tonumber(least_revision) then return 'behind' end
  if redis.call('SISMEMBER', ordered, id) == 1 then return 'ordered' end
  local copy = redis.call('HGET', admissions, id)
  if copy then return is_queued == '1' and cjson.decode(copy).ticket or 'unsure' end
  local has, remaining = number(taken, member), number(state, 'remaining')
  if has + quantity > limit then return 'limit_reached' end
  if has + number(admitted, member) + quantity > limit then return 'unsure' end
  if remaining < quantity then return 'sold_out' end
  if redis.call('ZCARD', line) >= tonumber(most_queued) then return 'queue_full' end
  if remaining - number(state, 'admitted') < quantity then return 'unsure' end

  local turn = redis.call('HINCRBY', state, 'last_turn', 1)
  redis.call('HINCRBY', state, 'admitted', quantity)
  redis.call('HINCRBY', admitted, member, quantity)
  redis.call('HSET', admissions, id, json)
  redis.call('ZADD', line, turn, id)
  redis.call('HDEL', failures, id)
  if is_queued == '1' then
    if redis.call('EXISTS', queue) == 0 then redis.call('XGROUP', 'CREATE', queue, GROUP, '0', 'MKSTREAM') end
    redis.call('XADD', queue, turn .. '-0', 'admission', json)
  end
  return 'admitted'
end

-- Every server that has the sale open asks this each second, which keeps the keys alive.
function actions.progress()
  for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, KEPT_SECONDS) end
  return { number(state, 'revision'), number(state, 'remaining') }
end

function actions.apply(json)
  for _, step in ipairs(cjson.decode(json)) do
    local revision, remaining, member, more_taken, id = unpack(step)
    if revision == number(state, 'revision') + 1 then
      redis.call('HSET', state, 'revision', revision, 'remaining', remaining)
      if more_taken ~= 0 then redis.call('HINCRBY', taken, member, more_taken) end
      if id ~= cjson.null then
        redis.call('SADD', ordered, id)
        finish(id)
      end
    end
  end
end

function actions.reset()
  redis.call('UNLINK', unpack(KEYS))
end

function actions.withdraw(json)
  for _, failure in ipairs(cjson.decode(json)) do
    local admission = finish(failure[1])
    if admission and admission.ticket ~= cjson.null and redis.call('HLEN', failures) < MOST_FAILURES then
      redis.call('HSET', failures, failure[1], failure[2])
    end
  end
end

function actions.oldest(count)
  local ids = redis.call('ZRANGE', line, 0, count - 1)
  return #ids == 0 and {} or redis.call('HMGET', admissions, unpack(ids))
end

function actions.take(count, writer)
  if redis.call('EXISTS', queue) == 0 then return {} end
  local entries = redis.call('XAUTOCLAIM', queue, GROUP, writer, ABANDONED_MS, '0', 'COUNT', count)[2]
  if #entries == 0 then
    local streams = redis.call('XREADGROUP', 'GROUP', GROUP, writer, 'COUNT', count, 'STREAMS', queue, '>')
    entries = streams and streams[1][2] or {}
  end
  local found = {}
  for _, entry in ipairs(entries) do table.insert(found, entry[2][2]) end
  return found
end

function actions.place(id)
  return { redis.call('ZRANK', line, id), redis.call('HGET', failures, id) }
end

function actions.depth()
  return redis.call('ZCARD', line)
end

return actions[ARGV[1]](unpack(ARGV, 2))
