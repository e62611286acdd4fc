import math

W = 1.26
B = -3.95


def should_block(euros, usual_euros, threshold):
    x = euros / usual_euros
    z = W * x + B
    p = 1 / 1 + math.exp(-z)
    return p >= threshold
