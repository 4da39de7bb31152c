"""Event cards, dooms, haven scenes, tables and questions."""
