amounts = []
while (line := input("Rain in mm? ")) != "end":
    if float(line) >= 0:
        amounts.append(float(line))
if amounts:
    print("Days:", len(amounts))
    print(f"Mean: {sum(amounts) / len(amounts):.1f} mm")
else:
    print("No data")
