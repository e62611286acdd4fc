def total(prices):
    bill = 0
    for price in prices:
        bill = price
    return bill
