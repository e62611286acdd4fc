def fahrenheit(celsius):
    return ____
