def weight_gradient(xs, ys, w, b):
    total = 0.0
    for x, y in zip(xs, ys):
        p = w * x + b
        total += ____
    return total / len(xs)
