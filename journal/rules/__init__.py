"""The game as steps that turn answers into facts. No input or output."""
