# promtool test rules deploy/alerts.test.yml
# A series has one value a minute: `1x3` is four ones, and `0+5x2` is 0 5 10.
rule_files: [alerts.yml]

tests:
  - name: A missed scrape is let pass; a lasting outage is not
    interval: 1m
    input_series:
      - series: up{job="ariel", instance="a"}
        values: 1 0 1x8 0x10
      - series: up{job="other", instance="b"}
        values: 0x20
    alert_rule_test:
      - {alertname: ArielDown, eval_time: 1m, exp_alerts: []}
      - {alertname: ArielDown, eval_time: 10m, exp_alerts: []}
      - alertname: ArielDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: ariel, instance: a}
            exp_annotations:
              summary: a is down, has lost or filled its database, or refuses the metrics key.

  - name: A scrape that works without the database
    interval: 1m
    input_series:
      - series: up{job="ariel", instance="a"}
        values: 1x20
      - series: ariel_database_up{job="ariel", instance="a"}
        values: 1x10 0x10
    alert_rule_test:
      - {alertname: ArielDown, eval_time: 10m, exp_alerts: []}
      - alertname: ArielDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: ariel, instance: a}
            exp_annotations:
              summary: a is down, has lost or filled its database, or refuses the metrics key.

  - name: The last target goes
    interval: 1m
    input_series:
      - series: up{job="ariel", instance="a"}
        values: 1x10 stale
    alert_rule_test:
      - {alertname: ArielNotScraped, eval_time: 10m, exp_alerts: []}
      - {alertname: ArielNotScraped, eval_time: 14m, exp_alerts: []}
      - alertname: ArielNotScraped
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: ariel}
            exp_annotations:
              summary: Prometheus has no Ariel target, so no other alert can fire.

  - name: Half a percent fails, then five, among many probes and refusals
    interval: 1m
    input_series:
      - series: ariel_http_request_seconds_count{route="/v1/decisions", status="200"}
        values: 0+900x60
      - series: ariel_http_request_seconds_count{route="/v1/decisions", status="422"}
        values: 0+100x60
      - series: ariel_http_request_seconds_count{route="/v1/decisions", status="503"}
        values: 0+5x29 195+50x30
      - series: ariel_http_request_seconds_count{route="/readyz", status="200"}
        values: 0+10000x60
    alert_rule_test:
      - {alertname: ArielRequestsFailing, eval_time: 29m, exp_alerts: []}
      - {alertname: ArielRequestsFailing, eval_time: 35m, exp_alerts: []}
      - alertname: ArielRequestsFailing
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 1% of requests fail. 503 is overload or the database; 500 has a stack in the log.

  - name: Long polls do not count
    interval: 1m
    input_series:
      - series: ariel_http_request_seconds_bucket{route="/v1/decisions", le="0.25"}
        values: 0+99x29 2951+80x30
      - series: ariel_http_request_seconds_bucket{route="/v1/decisions", le="1.0"}
        values: 0+100x60
      - series: ariel_http_request_seconds_bucket{route="/v1/decisions", le="+Inf"}
        values: 0+100x60
      - series: ariel_http_request_seconds_bucket{route="/v1/escalations/{id}", le="1.0"}
        values: 0x60
      - series: ariel_http_request_seconds_bucket{route="/v1/escalations/{id}", le="+Inf"}
        values: 0+100x60
    alert_rule_test:
      - {alertname: ArielDecisionsSlow, eval_time: 29m, exp_alerts: []}
      - {alertname: ArielDecisionsSlow, eval_time: 35m, exp_alerts: []}
      - alertname: ArielDecisionsSlow
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of decisions take more than 250 ms. Look at the database, the CPU and any LLM.

  - name: The lags that replicas report do not add up
    interval: 1m
    input_series:
      - series: ariel_ontology_lag_seconds{instance="a"}
        values: 200x19 260+60x20
      - series: ariel_ontology_lag_seconds{instance="b"}
        values: 200x19 260+60x20
    alert_rule_test:
      - {alertname: ArielOntologiesLagging, eval_time: 19m, exp_alerts: []}
      - {alertname: ArielOntologiesLagging, eval_time: 23m, exp_alerts: []}
      - alertname: ArielOntologiesLagging
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: An ontology has awaited its build for ten minutes. Check that a worker runs and keeps up.

  - name: One failure, then one every five minutes
    interval: 1m
    input_series:
      - series: ariel_ontology_build_failures_total
        values: 0 1x29 2x4 3x4 4x4 5x4 6x4
    alert_rule_test:
      - {alertname: ArielBuildsFailing, eval_time: 9m, exp_alerts: []}
      - {alertname: ArielBuildsFailing, eval_time: 20m, exp_alerts: []}
      - alertname: ArielBuildsFailing
        eval_time: 52m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Ontology builds keep failing. The worker's log has the stack.

  - name: A queue that moves, then stops
    interval: 1m
    input_series:
      - series: ariel_webhooks_pending
        values: 3x60
      - series: ariel_webhook_attempts_total{outcome="delivered"}
        values: 0+1x29 29x30
      - series: ariel_webhook_attempts_total{outcome="retried"}
        values: 0+1x60
    alert_rule_test:
      - {alertname: ArielWebhooksStuck, eval_time: 29m, exp_alerts: []}
      - {alertname: ArielWebhooksStuck, eval_time: 45m, exp_alerts: []}
      - alertname: ArielWebhooksStuck
        eval_time: 58m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Events wait and none is delivered, so users may not hear of their questions.

  - name: No webhook, then one that has never worked
    interval: 1m
    input_series:
      - series: ariel_webhooks_pending
        values: 0x29 1x30
    alert_rule_test:
      - {alertname: ArielWebhooksStuck, eval_time: 29m, exp_alerts: []}
      - alertname: ArielWebhooksStuck
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Events wait and none is delivered, so users may not hear of their questions.

  - name: A tenth of the calls fails, then all
    interval: 1m
    input_series:
      - series: ariel_llm_calls_total{outcome="ok"}
        values: 0+9x29 261x30
      - series: ariel_llm_calls_total{outcome="timeout"}
        values: 0+1x29 39+10x30
    alert_rule_test:
      - {alertname: ArielLlmFailing, eval_time: 29m, exp_alerts: []}
      - {alertname: ArielLlmFailing, eval_time: 40m, exp_alerts: []}
      - alertname: ArielLlmFailing
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Most calls to the LLM fail. Run `ariel llm check`.
