"""A user's ladders: reading, pinning and rebuilding them."""
