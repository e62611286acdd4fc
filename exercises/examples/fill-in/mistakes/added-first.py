"""The 32 is scaled too

The 32 is already in Fahrenheit, so it comes after the multiplication.
"""

(celsius + 32) * 1.8
