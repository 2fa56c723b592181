"""The optional LLM: calls to an OpenAI-compatible endpoint, and the ladders that it writes."""
