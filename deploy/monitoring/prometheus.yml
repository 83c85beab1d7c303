# Scrapes a minicluster. The rules and the dashboard expect all daemons under the job "nyala", with a label "cluster".
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: nyala
    metrics_path: /metrics_prometheus
    static_configs:
      - labels:
          cluster: mini
        targets: ["127.0.0.1:25000", "127.0.0.1:25001", "127.0.0.1:25002", "127.0.0.1:25010", "127.0.0.1:25020"]
