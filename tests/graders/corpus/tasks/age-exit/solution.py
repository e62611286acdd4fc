import sys

age = int(input("Age? "))
if age < 0:
    print("Invalid")
    sys.exit(1)
print(f"Your age in months: {age * 12}")
