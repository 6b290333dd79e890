-- Searches ever wider circles, since GEOSEARCH costs as much as its circle holds, whatever count it is asked for.

local places, reports = unpack(KEYS)
local lng, lat = ARGV[1], ARGV[2]
local radius, stale_until, count = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])

-- Redis rounds a place by up to a metre, and its earth is a little larger than ours.
local function with_slack(meters)
  return meters * 1.001 + 2
end

local circle = radius / 64
while true do
  local found, certain = {}, 0
  local hits = redis.call('GEOSEARCH', places, 'FROMLONLAT', lng, lat, 'BYRADIUS', with_slack(circle), 'm', 'WITHDIST')
  for _, hit in ipairs(hits) do
    local collector, report = hit[1], redis.call('HGET', reports, hit[1])
    if not report or tonumber(string.match(report, '%S+')) <= stale_until then
      redis.call('ZREM', places, collector)
      redis.call('HDEL', reports, collector)
    else
      table.insert(found, { collector, report })
      if with_slack(tonumber(hit[2])) <= circle then certain = certain + 1 end
    end
  end
  if certain >= count or circle >= radius then return found end
  circle = circle * 2
end
