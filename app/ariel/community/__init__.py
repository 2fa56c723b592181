"""Learns from many people's judgments, and keeps the result in a file."""
