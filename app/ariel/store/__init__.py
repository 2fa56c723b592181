"""Tables and queries, one module per noun. A query on personal data takes its owner."""
