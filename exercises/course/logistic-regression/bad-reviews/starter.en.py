import math

# For each review: how many complaint words it has, and whether it is bad (1) or good (0).
words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    # Return the probability for the score z.
    ...


def train_logistic(xs, ys, rate, epochs):
    # Return w and b.
    ...


# Train the model, then print one line for each of 0 to 5 bad words.
