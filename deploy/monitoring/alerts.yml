# Alerts for Nyala. alerts-test.yml tests each with promtool.
groups:
  - name: nyala
    rules:
      - alert: NyalaDaemonDown
        expr: |
          up{job="nyala"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          description: "Read the end of its log, and start it again."

      - alert: NyalaNoExecutors
        expr: |
          cluster_executors{job="nyala"} == 0 and on (instance) statements_started_total{job="nyala"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The coordinator {{ $labels.instance }} knows no executor."
          description: "Start one, or look at /subscribers on statestored."

      - alert: NyalaStatestoreUnreachable
        expr: |
          statestore_subscriber_connected{job="nyala"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is registered with no statestore."
          description: "Queries go on with the last known members. Start statestored."

      - alert: NyalaNoActiveCatalogd
        expr: |
          max by (cluster) (catalog_active{job="nyala"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No catalogd of {{ $labels.cluster }} is active."
          description: "DDL and writes fail. A standby takes over only while statestored and the metastore answer."

      - alert: NyalaStatementsFailing
        expr: |
          sum by (cluster) (rate(statements_failed_total{job="nyala", fault!="user"}[10m]))
          / sum by (cluster) (rate(statements_ended_total{job="nyala"}[10m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "Over 5% of the statements of {{ $labels.cluster }} fail through no fault of their own."
          description: "Their errors are on /queries."

      - alert: NyalaInternalErrors
        expr: |
          sum by (cluster, instance) (increase(statements_failed_total{job="nyala", fault="internal"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A statement on {{ $labels.instance }} met a fault in Nyala itself."
          description: "Find the stack trace in the log, and report it."

      - alert: NyalaAdmissionRefusals
        expr: |
          increase(admission_rejected_total{job="nyala"}[15m]) + increase(admission_timed_out_total{job="nyala"}[15m]) > 5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} turns queries away."
          description: "/admission shows which pool is full. Raise its limits, or add executors."

      - alert: NyalaLongQueues
        expr: |
          histogram_quantile(0.95, sum by (cluster, le) (rate(admission_wait_seconds_bucket{job="nyala"}[10m]))) > 30
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One query in twenty waits over 30 s for admission in {{ $labels.cluster }}."
          description: "/admission shows which pool is full. Raise its limits, or add executors."

      - alert: NyalaMemoryFull
        expr: |
          memory_reserved_bytes{job="nyala"} / memory_limit_bytes{job="nyala"} > 0.95
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Queries hold nearly all memory of {{ $labels.instance }}."
          description: "They spill or wait. Look for results that nobody fetches, or raise --mem_limit."

      - alert: NyalaGarbageCollection
        expr: |
          sum by (cluster, instance) (rate(jvm_gc_seconds_total{job="nyala"}[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} spends over a quarter of its time collecting garbage."
          description: "Give it a larger heap."

      - alert: NyalaFileDescriptors
        expr: |
          process_open_fds{job="nyala"} / process_max_fds{job="nyala"} > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is running out of file descriptors."
          description: "Raise its limit, or lower --max_cached_file_handles."

      - alert: NyalaEventLag
        expr: |
          catalog_events_lag_seconds{job="nyala"} > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is over a minute behind the notification log."
          description: "Changes by other engines are seen late. /events says why."

      - alert: NyalaStaleMetadata
        expr: |
          increase(catalog_stale_answers_total{job="nyala"}[5m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} gives out metadata that it cannot check."
          description: "The metastore is down or slow."

      - alert: NyalaSubscribersLost
        expr: |
          increase(statestore_heartbeat_failures_total{job="nyala"}[15m]) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing subscribers."
          description: "Look for long pauses of daemons, or a failing network."

      - alert: NyalaLoginFailures
        expr: |
          increase(authentication_failures_total{job="nyala"}[10m]) > 100
        labels: {severity: warning}
        annotations:
          summary: "Many logins fail on {{ $labels.instance }}."
          description: "Its log and the audit log have their users and addresses."

      - alert: NyalaKerberosTicket
        expr: |
          kerberos_ticket_remaining_seconds{job="nyala"} < 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot renew its Kerberos ticket."
          description: "It loses HDFS and the metastore. Check the KDC and --keytab_file."

      - alert: NyalaAuditRecordsLost
        expr: |
          increase(audit_failures_total{job="nyala"}[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write its audit log."
          description: "Make room in --audit_event_log_dir. The missing records are in its log."
