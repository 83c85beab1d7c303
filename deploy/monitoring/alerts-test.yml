# promtool test rules alerts-test.yml
# The cluster "bad" has the fault and must raise the alert. The cluster "good" comes close, or is well, and must not.
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'up{job="nyala", cluster="good", instance="good:1"}', values: 1x30}
    alert_rule_test:
      - alertname: NyalaDaemonDown
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 does not answer."
              description: "Read the end of its log, and start it again."

  - interval: 1m
    input_series:
      - {series: 'cluster_executors{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'statements_started_total{job="nyala", cluster="bad", instance="bad:1"}', values: 5x30}
      - {series: 'cluster_executors{job="nyala", cluster="good", instance="good:1"}', values: 3x30}
      - {series: 'statements_started_total{job="nyala", cluster="good", instance="good:1"}', values: 5x30}
    alert_rule_test:
      - alertname: NyalaNoExecutors
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "The coordinator bad:1 knows no executor."
              description: "Start one, or look at /subscribers on statestored."

  - interval: 1m
    input_series:
      - {series: 'statestore_subscriber_connected{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'statestore_subscriber_connected{job="nyala", cluster="good", instance="good:1"}', values: 1x30}
    alert_rule_test:
      - alertname: NyalaStatestoreUnreachable
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 is registered with no statestore."
              description: "Queries go on with the last known members. Start statestored."

  - interval: 1m
    input_series:
      - {series: 'catalog_active{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'catalog_active{job="nyala", cluster="good", instance="good:1"}', values: 1x30}
    alert_rule_test:
      - alertname: NyalaNoActiveCatalogd
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, cluster: bad}
            exp_annotations:
              summary: "No catalogd of bad is active."
              description: "DDL and writes fail. A standby takes over only while statestored and the metastore answer."

  - interval: 1m
    input_series:
      - {series: 'statements_failed_total{job="nyala", cluster="bad", instance="bad:1", fault="cluster"}', values: 0+10x30}
      - {series: 'statements_failed_total{job="nyala", cluster="bad", instance="bad:1", fault="user"}', values: 0x30}
      - {series: 'statements_ended_total{job="nyala", cluster="bad", instance="bad:1", outcome="failed"}', values: 0+100x30}
      - {series: 'statements_failed_total{job="nyala", cluster="good", instance="good:1", fault="cluster"}', values: 0+1x30}
      - {series: 'statements_failed_total{job="nyala", cluster="good", instance="good:1", fault="user"}', values: 0+50x30}
      - {series: 'statements_ended_total{job="nyala", cluster="good", instance="good:1", outcome="failed"}', values: 0+100x30}
    alert_rule_test:
      - alertname: NyalaStatementsFailing
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, cluster: bad}
            exp_annotations:
              summary: "Over 5% of the statements of bad fail through no fault of their own."
              description: "Their errors are on /queries."

  - interval: 1m
    input_series:
      - {series: 'statements_failed_total{job="nyala", cluster="bad", instance="bad:1", fault="internal"}', values: 0x20 1x10}
      - {series: 'statements_failed_total{job="nyala", cluster="good", instance="good:1", fault="internal"}', values: 1x30}
    alert_rule_test:
      - alertname: NyalaInternalErrors
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "A statement on bad:1 met a fault in Nyala itself."
              description: "Find the stack trace in the log, and report it."

  - interval: 1m
    input_series:
      - {series: 'admission_rejected_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0+1x30}
      - {series: 'admission_timed_out_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'admission_rejected_total{job="nyala", cluster="good", instance="good:1"}', values: 0x30}
      - {series: 'admission_timed_out_total{job="nyala", cluster="good", instance="good:1"}', values: 0x20 1x10}
    alert_rule_test:
      - alertname: NyalaAdmissionRefusals
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 turns queries away."
              description: "/admission shows which pool is full. Raise its limits, or add executors."

  - interval: 1m
    input_series:
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="bad", instance="bad:1", le="30.0"}', values: 0+5x30}
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="bad", instance="bad:1", le="60.0"}', values: 0+10x30}
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="bad", instance="bad:1", le="+Inf"}', values: 0+10x30}
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="good", instance="good:1", le="30.0"}', values: 0+10x30}
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="good", instance="good:1", le="60.0"}', values: 0+10x30}
      - {series: 'admission_wait_seconds_bucket{job="nyala", cluster="good", instance="good:1", le="+Inf"}', values: 0+10x30}
    alert_rule_test:
      - alertname: NyalaLongQueues
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: bad}
            exp_annotations:
              summary: "One query in twenty waits over 30 s for admission in bad."
              description: "/admission shows which pool is full. Raise its limits, or add executors."

  - interval: 1m
    input_series:
      - {series: 'memory_reserved_bytes{job="nyala", cluster="bad", instance="bad:1"}', values: 99x30}
      - {series: 'memory_limit_bytes{job="nyala", cluster="bad", instance="bad:1"}', values: 100x30}
      - {series: 'memory_reserved_bytes{job="nyala", cluster="good", instance="good:1"}', values: 60x30}
      - {series: 'memory_limit_bytes{job="nyala", cluster="good", instance="good:1"}', values: 100x30}
    alert_rule_test:
      - alertname: NyalaMemoryFull
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "Queries hold nearly all memory of bad:1."
              description: "They spill or wait. Look for results that nobody fetches, or raise --mem_limit."

  - interval: 1m
    input_series:
      - {series: 'jvm_gc_seconds_total{job="nyala", cluster="bad", instance="bad:1", gc="old"}', values: 0+30x30}
      - {series: 'jvm_gc_seconds_total{job="nyala", cluster="good", instance="good:1", gc="old"}', values: 0+2x30}
    alert_rule_test:
      - alertname: NyalaGarbageCollection
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 spends over a quarter of its time collecting garbage."
              description: "Give it a larger heap."

  - interval: 1m
    input_series:
      - {series: 'process_open_fds{job="nyala", cluster="bad", instance="bad:1"}', values: 900x30}
      - {series: 'process_max_fds{job="nyala", cluster="bad", instance="bad:1"}', values: 1000x30}
      - {series: 'process_open_fds{job="nyala", cluster="good", instance="good:1"}', values: 100x30}
      - {series: 'process_max_fds{job="nyala", cluster="good", instance="good:1"}', values: 1000x30}
    alert_rule_test:
      - alertname: NyalaFileDescriptors
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 is running out of file descriptors."
              description: "Raise its limit, or lower --max_cached_file_handles."

  - interval: 1m
    input_series:
      - {series: 'catalog_events_lag_seconds{job="nyala", cluster="bad", instance="bad:1"}', values: 0+60x30}
      - {series: 'catalog_events_lag_seconds{job="nyala", cluster="good", instance="good:1"}', values: 1x30}
    alert_rule_test:
      - alertname: NyalaEventLag
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 is over a minute behind the notification log."
              description: "Changes by other engines are seen late. /events says why."

  - interval: 1m
    input_series:
      - {series: 'catalog_stale_answers_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0+1x30}
      - {series: 'catalog_stale_answers_total{job="nyala", cluster="good", instance="good:1"}', values: 3x30}
    alert_rule_test:
      - alertname: NyalaStaleMetadata
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 gives out metadata that it cannot check."
              description: "The metastore is down or slow."

  - interval: 1m
    input_series:
      - {series: 'statestore_heartbeat_failures_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0+1x30}
      - {series: 'statestore_heartbeat_failures_total{job="nyala", cluster="good", instance="good:1"}', values: 0x20 1x10}
    alert_rule_test:
      - alertname: NyalaSubscribersLost
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 keeps losing subscribers."
              description: "Look for long pauses of daemons, or a failing network."

  - interval: 1m
    input_series:
      - {series: 'authentication_failures_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0+20x30}
      - {series: 'authentication_failures_total{job="nyala", cluster="good", instance="good:1"}', values: 0+1x30}
    alert_rule_test:
      - alertname: NyalaLoginFailures
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "Many logins fail on bad:1."
              description: "Its log and the audit log have their users and addresses."

  - interval: 1m
    input_series:
      - {series: 'kerberos_ticket_remaining_seconds{job="nyala", cluster="bad", instance="bad:1"}', values: 0x30}
      - {series: 'kerberos_ticket_remaining_seconds{job="nyala", cluster="good", instance="good:1"}', values: 3600-60x30}
    alert_rule_test:
      - alertname: NyalaKerberosTicket
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 cannot renew its Kerberos ticket."
              description: "It loses HDFS and the metastore. Check the KDC and --keytab_file."

  - interval: 1m
    input_series:
      - {series: 'audit_failures_total{job="nyala", cluster="bad", instance="bad:1"}', values: 0x20 1x10}
      - {series: 'audit_failures_total{job="nyala", cluster="good", instance="good:1"}', values: 0x30}
    alert_rule_test:
      - alertname: NyalaAuditRecordsLost
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: critical, job: nyala, cluster: bad, instance: "bad:1"}
            exp_annotations:
              summary: "bad:1 cannot write its audit log."
              description: "Make room in --audit_event_log_dir. The missing records are in its log."
