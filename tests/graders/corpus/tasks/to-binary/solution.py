def to_binary(n):
    return str(n) if n < 2 else to_binary(n // 2) + str(n % 2)
