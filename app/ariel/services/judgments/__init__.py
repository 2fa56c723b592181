"""A user's lasting approvals and refusals."""
