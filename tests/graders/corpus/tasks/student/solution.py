class Student:
    def __init__(self, m):
        self.m = m

    def credits(self):
        t = 0
        for v in self.m.values():
            t += v
        return t
