"""The names that a call sees."""

from typing import Any

Names = dict[str, Any]


class Scope(Names):
    """A call's own names, but those in `shared` are read, set and deleted in the program."""

    def __init__(self, own: Names, program: Names, shared: set[str]) -> None:
        super().__init__(own)
        self.program, self.shared = program, shared

    def __getitem__(self, name: str) -> Any:
        if name not in self.shared:
            return super().__getitem__(name)
        if name not in self.program:  # or a built-in of that name would stand in for it
            raise NameError(f"name {name!r} is not defined")
        return self.program[name]

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        if name in self.shared:
            self.program[name] = value

    def __delitem__(self, name: str) -> None:
        if name in self.shared:
            self.pop(name, None)
            del self.program[name]
        else:
            super().__delitem__(name)


def scope_of(step: dict[str, Any], given: Names, program: Names) -> Names:
    """Only the names asked for are the learner's: their `list = []` must not break a call."""
    own = dict(given)
    for name, value in given.items():  # a class of the set-up may have been pasted in
        if is_own_class(value) and is_own_class(program.get(name)):
            own[name] = program[name]
    if step["before"]:
        exec(step["before"], own)
    for name in step["names"]:
        own.pop(name, None)
        if name in program:
            own[name] = program[name]
    return Scope(own, program, set(step["names"]) - set(step["local"]))


def is_own_class(value: object) -> bool:
    return isinstance(value, type) and value.__module__ == "__main__"
