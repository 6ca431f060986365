-- One line for dev.gmp.bench.Wrk: requests, microseconds, p99 in microseconds, errors.
done = function(summary, latency)
  local e = summary.errors
  io.write(string.format("summary %d %d %d %d\n", summary.requests, summary.duration, latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
