name = input("Name? ")
while not (text := input("Age? ")).isdigit():
    print("Try again")
age = int(text)
price = 5.5 if age < 14 else 7 if age >= 65 else 9.9
print(f"{name} pays {price:.2f} euros")
