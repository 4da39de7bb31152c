"""Cards, tables and grammars, and how they are cast and told."""
