def to_pay(prices, percent):
    if not prices:
        return 0
    amount = sum(prices) * (1 - percent / 100)
    if amount < 50:
        amount += 4.95
    return round(amount, 2)
