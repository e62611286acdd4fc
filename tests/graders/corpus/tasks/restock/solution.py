def restock(stock, least):
    added = 0
    for name, count in stock.items():
        if count < least:
            added += least - count
            stock[name] = least
    return added
