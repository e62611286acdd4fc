import time


def wait_until(condition, seconds=120):
    """Patient enough for a busy machine. Returns what the condition gave."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result
