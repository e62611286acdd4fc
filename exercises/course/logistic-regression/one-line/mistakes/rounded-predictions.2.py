sigmoid(w * x + b) >= 0.5
