"""The `ariel-mcp` command. Its modules are not a public interface."""
