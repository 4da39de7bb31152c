"""Finding the faults in cards and grammars before they are played."""
