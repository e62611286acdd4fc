"""Quotient and remainder are swapped

`//` says how many each child gets, and `%` how many are left.
"""

sweets = 17
children = 5
print(sweets % children, sweets // children)
