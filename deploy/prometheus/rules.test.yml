# promtool test rules deploy/prometheus/rules.test.yml
#
# Each test lists all the alerts that fire at some times, so a rule that fires out of turn fails it too.
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: a healthy cluster raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="wuren", instance="a"}', values: 1x60 }
      - { series: 'up{job="wuren", instance="b"}', values: 1x60 }
      - { series: 'wuren_ready{instance="a"}', values: 1x60 }
      - { series: 'wuren_broker_up{instance="a"}', values: 1x60 }
      - { series: 'wuren_redis_up{instance="a"}', values: 1x60 }
      - { series: 'wuren_cluster_nodes{instance="a"}', values: 2x60 }
      # The lead passes from one to the other, and one scrape sees neither hold it.
      - { series: 'wuren_gateway_held{instance="a"}', values: 1x28 0x31 }
      - { series: 'wuren_gateway_held{instance="b"}', values: 0x29 1x30 }
      # A rush of one minute.
      - { series: 'wuren_requests_shed_total{urgency="browsing"}', values: 0x25 900x34 }
      - { series: 'wuren_http_request_seconds_count{status="200"}', values: 0+99x60 }
      - { series: 'wuren_http_request_seconds_count{status="503"}', values: 0+1x60 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="1"}', values: 0+96x60 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="5"}', values: 0+100x60 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="+Inf"}', values: 0+100x60 }
      # Staff's exports may be slow.
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/admin/exports", le="1"}', values: 0x60 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/admin/exports", le="5"}', values: 0+100x60 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/admin/exports", le="+Inf"}', values: 0+100x60 }
      - { series: 'wuren_jobs_due{kind="send_refund"}', values: 0x19 500x10 0x29 }
      - { series: 'wuren_jobs_dead{kind="send_refund"}', values: 0x60 }
      - { series: wuren_backup_last_success_seconds, values: 0x60 }
      - { series: wuren_check_violations, values: 0x60 }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 1h, exp_samples: [] }

  - name: nothing is scraped at all
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: '{alertname="WurenDown"}', value: 1 }]

  - name: a node dies and nobody takes the lead
    interval: 1m
    input_series:
      - { series: 'up{job="wuren", instance="a"}', values: 1x20 }
      - { series: 'up{job="wuren", instance="b"}', values: 1x4 0x15 }
      - { series: 'wuren_cluster_nodes{instance="a"}', values: 2x4 1x15 }
      - { series: 'wuren_gateway_held{instance="a"}', values: 0x20 }
      - { series: 'wuren_gateway_held{instance="b"}', values: 1x4 stale }
    promql_expr_test:
      - { expr: *firing, eval_time: 5m, exp_samples: [] }
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="WurenDown"}', value: 1 }
          - { labels: '{alertname="WurenNodeMissing"}', value: 1 }
          - { labels: '{alertname="WurenNoGateway"}', value: 1 }

  - name: the services go one after another
    interval: 1m
    input_series:
      - &up { series: 'up{job="wuren"}', values: 1x1600 }
      - { series: wuren_redis_up, values: 0x20 }
      - { series: wuren_broker_up, values: 1x4 0x15 }
      - { series: wuren_ready, values: 1x9 0x10 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m, exp_samples: [{ labels: '{alertname="WurenRedisDown"}', value: 1 }] }
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - { labels: '{alertname="WurenRedisDown"}', value: 1 }
          - { labels: '{alertname="WurenBrokerDown"}', value: 1 }
          - { labels: '{alertname="WurenNotReady"}', value: 1 }

  - name: lasting overload
    interval: 1m
    input_series:
      - *up
      - { series: 'wuren_requests_shed_total{urgency="browsing"}', values: 0+3x20 }
      - { series: 'wuren_requests_shed_total{urgency="usual"}', values: 0x20 }
      - { series: 'wuren_http_request_seconds_count{status="200"}', values: 0+97x20 }
      - { series: 'wuren_http_request_seconds_count{status="503"}', values: 0+3x20 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="1"}', values: 0+90x20 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="5"}', values: 0+100x20 }
      - { series: 'wuren_http_request_seconds_bucket{route="/api/v1/shops", le="+Inf"}', values: 0+100x20 }
      - { series: 'wuren_jobs_due{kind="send_refund"}', values: 101x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m, exp_samples: [] }
      - expr: *firing
        eval_time: 16m
        exp_samples:
          - { labels: '{alertname="WurenShedsLoad"}', value: 1 }
          - { labels: '{alertname="WurenRequestsFail"}', value: 1 }
          - { labels: '{alertname="WurenRequestsSlow"}', value: 1 }
          - { labels: '{alertname="WurenJobsPileUp"}', value: 1 }

  - name: what two nodes both report is one alert
    interval: 1m
    input_series:
      - *up
      - { series: 'wuren_jobs_dead{kind="send_refund", instance="a"}', values: 1x5 }
      - { series: 'wuren_jobs_dead{kind="send_refund", instance="b"}', values: 1x5 }
      - { series: 'wuren_check_violations{instance="a"}', values: 2x5 }
      - { series: 'wuren_check_violations{instance="b"}', values: 2x5 }
    promql_expr_test:
      - expr: *firing
        eval_time: 1m
        exp_samples:
          - { labels: '{alertname="WurenJobsDead"}', value: 1 }
          - { labels: '{alertname="WurenPromiseBroken"}', value: 1 }

  - name: a night passes without a backup
    interval: 1m
    input_series:
      - *up
      - { series: wuren_backup_last_success_seconds, values: 60x1600 }
    promql_expr_test:
      - { expr: *firing, eval_time: 25h, exp_samples: [] }
      - { expr: *firing, eval_time: 26h5m, exp_samples: [{ labels: '{alertname="WurenBackupOld"}', value: 1 }] }

  - name: there has never been a backup
    interval: 1m
    input_series:
      - *up
      - { series: wuren_backup_last_success_seconds, values: 0x1600 }
    promql_expr_test:
      - { expr: *firing, eval_time: 25h, exp_samples: [] }
      - { expr: *firing, eval_time: 26h5m, exp_samples: [{ labels: '{alertname="WurenNeverBackedUp"}', value: 1 }] }
