# Reads the sorted figures of scripts/bench, and prints the goals as a Markdown table, then every figure's runs.
{
  if (!count[$1]++) names[++named] = $1
  values[$1, count[$1]] = $2
  runs[$1] = runs[$1] " " $2
}

function median(name) { return values[name, int((count[name] + 1) / 2)] }

# `bound` is "least" or "most". Without a `yardstick`, the figure itself is held to the goal.
function row(title, name, yardstick, bound, goal,    value, holds) {
  value = yardstick ? median(name) / median(yardstick) : median(name)
  holds = bound == "least" ? value >= goal : value <= goal
  printf "| %s | %s | %s | at %s %s | %s |\n", title, median(name),
    yardstick ? sprintf("%.2f × `%s`", value, yardstick) : "", bound, goal, holds ? "yes" : "no"
}

END {
  print "| | Median | Ratio | Goal | Met |\n|---|---|---|---|---|"
  row("Bookings a second on SQLite", "booking_per_second", "recipe_per_second", "least", 3)
  row("Their p99, ms", "booking_p99_ms", "recipe_p99_ms", "most", 0.5)
  row("Bookings a second on PostgreSQL", "postgres_booking_per_second", "postgres_per_second", "least", 0.6)
  row("Whole visits a second", "visit_per_second", "recipe_per_second", "least", 0.5)
  row("Flash sale, winners a second", "winners_per_second", "recipe_per_second", "least", 4)
  row("Flash sale, losers a second", "losers_per_second", "empty_per_second", "least", 0.6)
  row("Day schedules a second", "schedule_per_second", "empty_per_second", "least", 0.25)
  row("Books reserved a second", "reserve_per_second", "recipe_per_second", "least", 3)
  row("Pickups taken and dispatched a second", "pickups_per_second", "recipe_per_second", "least", 1.5)
  row("Tap to command at half the booking load, p99, ms", "tap_to_command_p99_ms", "", "most", 50)
  row("Memory at rest, MB", "at_rest_mb", "", "most", 40)
  row("Memory under booking load, MB", "booking_peak_mb", "", "most", 200)
  row("Memory with 10,000 WebSockets, MB", "sockets_mb", "", "most", 300)
  row("Bookings a second, against a tenth of the orders", "booking_per_second", "tenth_booking_per_second", "least", 0.8)
  print ""
  for (position = 1; position <= named; position++) print names[position] runs[names[position]]
}
