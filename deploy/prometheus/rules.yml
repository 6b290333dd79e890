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
          summary: A node answers 503 at /readyz. It cannot reach its database or, if it is alone, its broker.

      - alert: WurenBrokerDown
        expr: wuren_broker_up == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A node cannot reach the MQTT broker, so its commands reach no lock.

      # The lead passes within seconds, and a scrape may fall into that gap.
      - alert: WurenNoGateway
        expr: max(wuren_gateway_held) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No node listens to the devices.

      - alert: WurenNodeMissing
        expr: max(wuren_cluster_nodes) < count(up{job="wuren"})
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: The database knows fewer living nodes than are scraped. One is down, or uses another database.

      - alert: WurenRedisDown
        expr: wuren_redis_up == 0
        for: 2m
        labels: { severity: warn }
        annotations:
          summary: A node does without Redis. Bookings, payments and doors go on.

      - alert: WurenShedsLoad
        expr: sum by (urgency) (rate(wuren_requests_shed_total[2m])) > 0
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: The database cannot keep up, and requests are refused so that doors and payments get through.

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

      # The gauge is 0 until the first backup, so a new installation gets a day's grace.
      - alert: WurenNeverBackedUp
        expr: max(wuren_backup_last_success_seconds) == 0
        for: 26h
        labels: { severity: warn }
        annotations:
          summary: The server has never taken a backup.

      - alert: WurenBackupOld
        expr: time() - (max(wuren_backup_last_success_seconds) > 0) > 26 * 3600
        labels: { severity: warn }
        annotations:
          summary: Last night's backup is missing. The console's Backups page says why.

      - alert: WurenPromiseBroken
        expr: max(wuren_check_violations) > 0
        labels: { severity: page }
        annotations:
          summary: The nightly check found a fault in the records. Run `wuren check`.
