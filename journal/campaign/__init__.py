"""Towns on disk: finding, opening, committing and undoing."""
