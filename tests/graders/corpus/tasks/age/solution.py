age = int(input("Age? "))
print("Invalid" if age < 0 else f"Your age in months: {age * 12}")
