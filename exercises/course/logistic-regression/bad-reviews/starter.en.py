import math

# For each review: its bad words and its label (1 bad, 0 good).
words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    # Return the probability for the score z.
    ...


def train_logistic(xs, ys, rate, epochs):
    # Return w and b.
    ...


# Train the model, then print the six lines.
