"""Facts, and the world that they fold into. No rules."""
