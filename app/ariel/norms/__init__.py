"""The lexicon as data files, and its loader."""
