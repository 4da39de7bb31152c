"""Tracery grammars, a topic a file."""
