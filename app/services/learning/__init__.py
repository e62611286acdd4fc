"""What a learner may do, and doing it."""
