"""Makes up inputs that resemble a task's examples."""
