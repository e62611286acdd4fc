"""How a program is judged: checks, the reference, trials, mistakes and feedback."""
