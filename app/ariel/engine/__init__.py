"""The decision and nothing else: a request and a profile go in, and a ruling comes out. Start at `decide`."""
