# Every process reports the same gauges, hence max(), and its own counters, hence sum().
groups:
  - name: ariel
    rules:
      - alert: ArielDown
        # A stored key cannot be checked without the database, so an outage fails the scrape too.
        expr: up{job="ariel"} == 0 or ariel_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is down, has lost or filled its database, or refuses the metrics key."

      - alert: ArielNotScraped
        expr: absent(up{job="ariel"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus has no Ariel target, so no other alert can fire.

      - alert: ArielRequestsFailing
        # Probes and scrapes would dilute the share on a quiet service.
        expr: >
          sum(rate(ariel_http_request_seconds_count{route!~"/healthz|/readyz|/metrics", status=~"5.."}[5m]))
          / sum(rate(ariel_http_request_seconds_count{route!~"/healthz|/readyz|/metrics"}[5m])) > 0.01
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of requests fail. 503 is overload or the database; 500 has a stack in the log.

      - alert: ArielDecisionsSlow
        expr: >
          histogram_quantile(0.95, sum by (le) (rate(ariel_http_request_seconds_bucket{route="/v1/decisions"}[5m])))
          > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of decisions take more than 250 ms. Look at the database, the CPU and any LLM.

      - alert: ArielOntologiesLagging
        expr: max(ariel_ontology_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An ontology has awaited its build for ten minutes. Check that a worker runs and keeps up.

      - alert: ArielBuildsFailing
        expr: sum(rate(ariel_ontology_build_failures_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Ontology builds keep failing. The worker's log has the stack.

      - alert: ArielWebhooksStuck
        expr: >
          max(ariel_webhooks_pending) > 0
          unless sum(rate(ariel_webhook_attempts_total{outcome="delivered"}[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Events wait and none is delivered, so users may not hear of their questions.

      - alert: ArielLlmFailing
        expr: sum(rate(ariel_llm_calls_total{outcome!="ok"}[10m])) / sum(rate(ariel_llm_calls_total[10m])) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Most calls to the LLM fail. Run `ariel llm check`.
