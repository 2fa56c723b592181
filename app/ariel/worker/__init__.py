"""Background work, claimed from the database."""
