values = []
while (line := input("Temperature: ")) != "end":
    values.append(float(line))
print(f"Lowest: {min(values):.1f}")
print(f"Mean: {sum(values) / len(values):.2f}")
