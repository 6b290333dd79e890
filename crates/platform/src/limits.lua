-- Uses up one of an allowance, or returns the microseconds to wait. The key holds when it will be whole again.

local burst, every = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local whole_at = math.max(tonumber(redis.call('GET', KEYS[1])) or 0, now) + every
local wait = whole_at - burst * every - now
if wait > 0 then return wait end
redis.call('SET', KEYS[1], string.format('%.0f', whole_at), 'PX', math.ceil((whole_at - now) / 1000))
return 0
