"""Tracery: parsing, expansion and English modifiers."""
