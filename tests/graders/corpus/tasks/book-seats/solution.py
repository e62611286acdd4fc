class SoldOutError(Exception):
    pass


def book(free, wanted):
    if wanted < 1:
        raise ValueError("at least one seat")
    if wanted > free:
        raise SoldOutError
    return free - wanted
