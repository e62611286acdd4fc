class Lift:
    def __init__(self, top):
        self._top = top
        self.floor = 0
        self._moved = 0

    def go(self, n):
        if not 0 <= n <= self._top:
            raise ValueError("no such floor")
        self._moved += abs(n - self.floor)
        self.floor = n

    def travelled(self):
        return self._moved
