"""What one process counts. Figures about the whole service are read from the database at each scrape."""

from prometheus_client import Counter, Histogram

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 60)

DECISIONS = Counter("ariel_decisions", "Decisions stored and answered.", ["decision", "reason"])
DRY_RUNS = Counter("ariel_dry_runs", "Decisions on dry runs, which count only here.", ["decision", "reason"])
REQUEST_SECONDS = Histogram(
    "ariel_http_request_seconds", "Time to answer a request.", ["method", "route", "status"], buckets=_SECONDS
)
BUILD_SECONDS = Histogram("ariel_ontology_build_seconds", "Time to build an ontology.", buckets=_SECONDS)
BUILD_FAILURES = Counter("ariel_ontology_build_failures", "Ontology builds that failed and will be retried.")
LLM_CALLS = Counter("ariel_llm_calls", "Calls to the LLM, by how they ended after any retries.", ["task", "outcome"])
LLM_RETRIES = Counter("ariel_llm_retries", "Requests to the LLM that were sent again.", ["task"])
LLM_TOKENS = Counter("ariel_llm_tokens", "Tokens, as the LLM's endpoint reports them.", ["task", "kind"])
LLM_SECONDS = Histogram(
    "ariel_llm_call_seconds", "Time of a call to the LLM, with its retries.", ["task"], buckets=(*_SECONDS[6:], 120)
)
WEBHOOKS = Counter("ariel_webhook_attempts", "Attempts to deliver a webhook event.", ["outcome"])
