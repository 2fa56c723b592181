"""The paper's Tables 3 and 4: its baselines beside the engine, all with the configured LLM."""
