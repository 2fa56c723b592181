"""The `ariel` command. It also assembles the other ways in into processes."""
