"""`ariel-hook`, which guards an assistant's built-in tools. It starts for every call, so it imports late and little."""
