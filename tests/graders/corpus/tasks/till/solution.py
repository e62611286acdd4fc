amounts = []
while (line := input("Amount? ")) != "end":
    amounts.append(float(line))
print("Items:", len(amounts))
print(f"Total: {sum(amounts):.2f}")
