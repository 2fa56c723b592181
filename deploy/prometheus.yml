# Paths are relative to this file. docs/deployment.md shows how to make the key.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: ariel
    scrape_interval: 15s
    authorization:
      credentials_file: metrics.key
    static_configs:
      # Each `ariel serve` and `ariel worker --port` by its own address: through a load balancer their counters would mix.
      - targets: ["127.0.0.1:8000"]
