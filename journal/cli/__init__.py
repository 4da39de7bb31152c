"""The `dooms` commands and the one error exit."""
