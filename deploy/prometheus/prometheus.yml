# Add your Alertmanager under `alerting`, or the rules reach nobody.
rule_files:
  - rules.yml

scrape_configs:
  - job_name: wuren
    scrape_interval: 30s
    authorization:
      # A token for a program, with the scope `view`.
      credentials_file: /etc/prometheus/wuren.token
    static_configs:
      # Name every node, and not the proxy in front of them.
      - targets: ["127.0.0.1:8080"]
