"""How a class is getting on, for its instructor."""
