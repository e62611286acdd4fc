def revenue(sales):
    return (sales["price"] * sales["pieces"]).groupby(sales["town"]).sum()
