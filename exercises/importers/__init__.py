"""Question banks from other systems: a reader for each format, and a lesson made of them."""
