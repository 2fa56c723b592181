"""Use cases. Each owns its transaction."""
