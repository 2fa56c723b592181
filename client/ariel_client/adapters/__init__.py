"""Guards inside agent frameworks. Each module needs its framework, so none is imported here."""
