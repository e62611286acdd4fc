def squeeze(text):
    out = ""
    while text:
        rest = text.lstrip(text[0])
        out += text[0] + str(len(text) - len(rest))
        text = rest
    return out
