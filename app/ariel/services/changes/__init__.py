"""What a change would do, whatever its kind."""
