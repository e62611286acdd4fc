"""Standard input and output, held in memory."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from graders.sandbox.wire import MAX_MESSAGE, MAX_OUTPUT, MAX_PROMPTS, MAX_READS

MAX_PROMPT = 300  # characters
MAX_REFUSALS = 20  # of `input`, after which a loop that asks until it gets an answer is ended


class OutputBuffer(io.BytesIO):
    """Takes what is written up to a limit, and outlasts the streams that write to it."""

    def __init__(self, room: int) -> None:
        self.room = room

    def write(self, data: Any) -> int:
        if self.tell() < self.room:
            super().write(data[: self.room - self.tell()])
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        pass


class InputBuffer(io.BytesIO):
    def fileno(self) -> int:
        return 0


class NoInput(InputBuffer):
    """Notes that a program has looked for input."""

    asked = False

    def read(self, size: int | None = -1) -> bytes:
        self.asked = True
        return b""

    read1 = readline = read


class StandardInput(io.TextIOWrapper):
    def __init__(self, typed: InputBuffer, on_read: Callable[[], None]) -> None:
        super().__init__(typed, "utf-8")
        self.on_read = on_read

    def read(self, size: int | None = -1, /) -> str:
        self.on_read()
        return super().read(size)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self.on_read()
        return super().readline(size)


class Console:
    def __init__(self) -> None:
        self.output = OutputBuffer(MAX_OUTPUT)
        self.stdout = io.TextIOWrapper(self.output, "utf-8", "replace")
        self.errors = OutputBuffer(MAX_MESSAGE)
        self.stderr = io.TextIOWrapper(self.errors, "utf-8", "replace", write_through=True)
        self.set_input(NoInput())

    def set_input(self, typed: InputBuffer) -> None:
        self.typed = typed
        self.stdin_stream = StandardInput(typed, self.note_read)

    def begin(self, stdin: str, terminal: bool) -> None:
        """Reset the streams for a step. With `terminal`, prompts and warnings are output too."""
        for buffer in (self.output, self.errors):
            buffer.truncate(buffer.seek(0))
        self.terminal = terminal
        if stdin or not self.is_as_new():  # a new keyboard takes longer than a short call
            self.set_input(InputBuffer(stdin.encode(errors="replace")) if stdin else NoInput())
        self.refusals = 0
        self.reads: list[int] = []
        self.prompts: list[tuple[int, str]] = []  # each with the index of its read
        sys.stdin = sys.__stdin__ = self.stdin_stream  # type: ignore[misc]
        if self.stdout.buffer is None:  # detached, to be wrapped in another encoding
            self.stdout = io.TextIOWrapper(self.output, "utf-8", "replace")
        sys.stdout = sys.__stdout__ = self.stdout  # type: ignore[misc]
        vars(builtins)["input"] = self.ask
        sys.stderr = self.stdout if terminal else self.stderr

    def is_as_new(self) -> bool:
        is_detached = self.stdin_stream.buffer is None
        is_unread = isinstance(self.typed, NoInput) and not self.typed.asked
        return is_unread and not (is_detached or self.typed.closed)

    @property
    def lacked_input(self) -> bool:
        """Whether the program has looked for input, and was given none at all."""
        return isinstance(self.typed, NoInput) and self.typed.asked

    def printed(self) -> bytes:
        for stream in (self.stdout, sys.stdout):
            with suppress(Exception):
                stream.flush()
        return self.output.getvalue()

    def ask(self, prompt: object = "") -> str:
        """Stands in for `input`, so that a prompt is no part of a program's output."""
        if self.terminal:
            self.stdout.write(str(prompt))
        else:
            self.remove_printed_prompt()
        line = sys.stdin.readline()
        if not line:
            self.refusals += 1
            if self.refusals > MAX_REFUSALS:
                break_out(sys._getframe(1))
            raise EOFError("EOF when reading a line")
        if prompt != "" and len(self.prompts) < MAX_PROMPTS:
            self.prompts.append((len(self.reads) - 1, str(prompt)[:MAX_PROMPT]))
        if self.terminal:
            self.stdout.write(line)
        return line.removesuffix("\n")

    def print_exit_message(self, end: SystemExit) -> bool:
        """The text in `sys.exit("Invalid")` is output. Gives whether there was one."""
        if has_message := not isinstance(end.code, int | None):
            self.printed()
            self.output.write(f"{end.code}\n".encode(errors="replace"))
        return has_message

    @contextmanager
    def past_an_exit(self, error: BaseException) -> Iterator[None]:
        """If the error is an exit, its message is the last of the output."""
        if isinstance(error, SystemExit):
            self.print_exit_message(error)
        size = len(self.printed())
        yield
        if isinstance(error, SystemExit):
            self.printed()
            self.output.truncate(self.output.seek(size))

    def note_read(self) -> None:
        """Where in the output the program reads, if it has printed anything since it last did."""
        with suppress(ValueError):  # it may have closed the stream
            self.stdout.flush()
        if [self.output.tell()] != self.reads[-1:] and len(self.reads) < MAX_READS:
            self.reads.append(self.output.tell())

    def remove_printed_prompt(self) -> None:
        """Take a prompt written as `print("Name? ", end="")` out of the output."""
        sys.stdout.flush()
        self.output.seek(max(0, self.output.tell() - MAX_PROMPT))
        line = self.output.read().rpartition(b"\n")[2]
        if line.rstrip().endswith((b":", b"?", b">", b"=")):
            self.output.truncate(self.output.seek(-len(line), io.SEEK_END))


def break_out(frame: FrameType | None) -> None:
    """Raise EOFError again at the program's next line, which is in the `except` that caught it."""

    def stop(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise EOFError("EOF when reading a line")
        return stop

    sys.settrace(lambda *_: None)
    while frame and frame.f_code.co_filename.startswith("<program>"):
        frame.f_trace, frame = stop, frame.f_back
