w * sigmoid(x) + b
