"""The result is rounded down

`//` drops what comes after the decimal point. Which operator keeps it?
"""


def mean(numbers):
    return sum(numbers) // len(numbers)
