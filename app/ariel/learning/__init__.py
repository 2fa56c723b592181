"""Makes ontologies and places terms on them."""
