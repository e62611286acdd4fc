def index(text):
    words = text.lower().split()
    return {first[0]: {word for word in words if word[0] == first[0]} for first in words}
