# For each order: how many items it had, and how long it took to pack.
items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    # Return w and b.
    ...


# Train the model, then print one line each for 3, 7 and 10 items.
