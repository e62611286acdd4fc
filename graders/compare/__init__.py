"""Whether two values, or two texts, count as the same."""
