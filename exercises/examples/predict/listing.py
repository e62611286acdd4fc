sweets = 17
children = 5
print(sweets // children, sweets % children)
