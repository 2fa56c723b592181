"""What is believed of one user: where each term stands, and how likely they are to approve a flow."""
