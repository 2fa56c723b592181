"""Pure values and functions: a request and a profile go in, a ruling comes out."""
