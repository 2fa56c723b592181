"""Works out who will see a tool call, from the shape of the tool, its arguments and earlier results."""
