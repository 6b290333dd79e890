groups:
  - name: wuren
    rules:
      - alert: WurenDown
        expr: up{job="wuren"} == 0 or absent(up{job="wuren"})
        for: 2m
        labels: { severity: page }
        annotations:
          summary: A node cannot be scraped. It is down, or it refuses the token.

      - alert: WurenNotReady
        expr: wuren_ready == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: A node cannot reach its database or its broker.

      - alert: WurenRequestsFail
        expr: |
          sum(rate(wuren_http_request_seconds_count{status=~"5.."}[5m]))
            / sum(rate(wuren_http_request_seconds_count[5m])) > 0.02
        for: 5m
        labels: { severity: page }
        annotations:
          summary: More than 2% of requests fail. The log has each one's cause and trace.

      - alert: WurenRequestsSlow
        expr: |
          histogram_quantile(0.95, sum by (le) (
            rate(wuren_http_request_seconds_bucket{route!~"/api/v1/admin/.*"}[5m]))) > 1
        for: 10m
        labels: { severity: warn }
        annotations:
          summary: One guest's request in twenty takes more than a second. Look for slow queries in the log.

      # Every node reports the same backlog, and a busy one is never empty, so this asks that it stays high.
      - alert: WurenJobsPileUp
        expr: max by (kind) (wuren_jobs_due) > 100
        for: 15m
        labels: { severity: warn }
        annotations:
          summary: Jobs are overdue. See whether their kind is paused.

      - alert: WurenJobsDead
        expr: max by (kind) (wuren_jobs_dead) > 0
        labels: { severity: warn }
        annotations:
          summary: A job has failed ten times, and waits for an owner to retry it.
