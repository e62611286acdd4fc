"""Does the steps that the grader sends, and reports what came of each. It judges nothing."""

import __future__

import ast
import builtins
import marshal
import random
import sys
import warnings
from collections.abc import Callable
from functools import partial
from traceback import walk_stack, walk_tb
from types import FrameType, ModuleType
from typing import Any, BinaryIO

from graders.runtimes.python.guest import coroutines, files, guard, missing_input, tracer
from graders.runtimes.python.guest.console import Console
from graders.runtimes.python.guest.encode import TooLargeError, encode_within
from graders.runtimes.python.guest.scope import scope_of
from graders.sandbox import wire

Json = dict[str, Any]


def prepare() -> None:
    """Make this interpreter look like a learner's own, except that nothing is left to chance."""
    files.install()
    vars(builtins).update(exit=sys.exit, quit=sys.exit, help=show_help)
    vars(builtins)[guard.GUARD] = guard.own_method
    vars(random)["_urandom"] = random.randbytes  # numpy seeds itself from this
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    sys.argv = ["main.py"]


def show_help(thing: object) -> None:
    import pydoc

    sys.stdout.write(pydoc.plain(pydoc.render_doc(thing, "Help on %s:")))


class Runner:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self.write = write
        self.console = Console()
        self.task: Json = {}
        self.namespace: Json = {}
        self.given: Json = {}  # the namespace as the task's set-up left it
        self.filename = "<program>"

    def serve(self, requests: BinaryIO) -> None:
        """The first message describes the task; each further one is a list of steps."""
        while length := requests.read(wire.LENGTH.size):
            request = marshal.loads(requests.read(*wire.LENGTH.unpack(length)))
            if isinstance(request, dict):
                self.task = request
            else:
                for step in request:
                    self.write(self.perform(step))

    def perform(self, step: Json) -> bytes:
        self.console.begin(step["stdin"], step["terminal"])
        random.seed(0)
        if step["action"] == "extend":  # an error is traced to lines of the latest part only
            self.filename += "+"
        work = partial(getattr(self, step["action"]), step)
        reply: Json = {}
        try:
            if "asyncio" in self.task["setup"] + step["source"] + step["before"]:
                coroutines.install()
            if step["traced"]:
                reply["value"] = []
                tracer.record(work, self.filename, self.console.printed, reply["value"])
            else:
                reply["value"] = encode_within(work(), step["value_room"])
        except TooLargeError:
            reply["error"] = failure(wire.TOO_LARGE)
        except BaseException as error:
            reply["error"] = self.describe(error)
            if isinstance(error, SystemExit) and error.code:
                reply["stderr"] = self.console.errors.getvalue().decode(errors="replace")
        if self.console.reads:
            reply |= {"reads": self.console.reads, "prompts": self.console.prompts}
        if self.task["writes"]:
            reply["files"] = files.report()
            files.restore(step["files_to_restore"], self.task["files"])
        output = self.console.printed()[: step["output_room"]]
        message = wire.pack(reply, output)
        if len(message) - len(output) > step["value_room"]:
            return wire.pack({"error": failure(wire.TOO_LARGE)})
        return message

    def run(self, step: Json) -> None:
        """Run a program in a fresh namespace, which later calls will use."""
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.namespace = vars(module)
        self.namespace["__file__"] = "main.py"
        files.reset(self.task["files"], self.task["writes"])
        if self.task["setup"]:
            exec(self.task["setup"], self.namespace)
        self.given = dict(self.namespace)
        if self.task["forbid"]:
            self.namespace["__builtins__"] = builtins_without(self.task["forbid"])
        self.extend(step)

    def extend(self, step: Json) -> None:
        source = step["source"]
        try:
            self.execute(self.parse(source) if self.task["forbid"] else source)
        except (Exception, SystemExit) as error:
            if self.console.lacked_input:
                self.after_missing_input(step, error)
            if not isinstance(error, SystemExit):
                raise
            if not self.console.print_exit_message(error) and error.code:
                raise

    def after_missing_input(self, step: Json, error: BaseException) -> None:
        """Raise EOFError instead, if the error may come from that."""
        if step["for_calls"]:
            program = self.parse(step["source"])
            if missing_input.is_slip(error, program):
                return
            with self.console.past_an_exit(error):
                missing_input.run_the_rest(program, self.filename, error, self.execute)
        elif not isinstance(error, missing_input.EMPTY_READ):
            return
        raise EOFError("there is no input").with_traceback(error.__traceback__) from None

    def parse(self, source: str) -> ast.Module:
        tree: ast.Module = guard.GuardMethods(self.task["forbid"]).visit(
            ast.parse(source, self.filename)
        )
        return tree

    def execute(self, program: str | ast.Module) -> None:
        # Under `forbid`, annotations are not evaluated: `-> int` is no use of `int`.
        flags = __future__.annotations.compiler_flag if self.task["forbid"] else 0
        exec(compile(program, self.filename, "exec", flags), self.namespace)

    def call(self, step: Json) -> object:
        is_plain = step["names"] is None
        scope = dict(self.namespace) if is_plain else scope_of(step, self.given, self.namespace)
        try:
            if step["source"]:
                exec(step["source"], scope)
            return eval(step["expression"], scope)
        except SystemExit as end:
            self.console.print_exit_message(end)
            raise

    def describe(self, error: BaseException) -> Json:
        frames, message = self.own(list(walk_tb(error.__traceback__))), str(error)
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            frames, message = [[error.lineno or 1, ""]], error.msg
        # An exception that is not built in also counts as those that it was derived from.
        ancestors = []
        for kind in type(error).__mro__:
            ancestors.append(kind.__name__)
            if kind.__module__ == "builtins" and issubclass(kind, BaseException):
                break
        return failure(type(error).__name__, message, frames, " ".join(ancestors))

    def report_time_out(self, frame: FrameType | None) -> None:
        error = failure(wire.TIME_OUT, frames=self.own(list(walk_stack(frame))[::-1]))
        self.write(wire.pack({"error": error}, self.console.printed()[:10_000]))

    def own(self, stack: list[tuple[FrameType, int]]) -> list[object]:
        """The learner's frames, outermost first."""
        frames: list[object] = [
            [line or frame.f_code.co_firstlineno, frame.f_code.co_name[:80]]
            for frame, line in stack
            if frame.f_code.co_filename == self.filename
        ]
        return frames[:1] + frames[1:][1 - wire.MAX_FRAMES :]


def failure(kind: str, message: str = "", frames: object = (), base: str = "") -> Json:
    return {"type": kind, "base": base, "message": message[: wire.MAX_MESSAGE], "frames": frames}


def builtins_without(names: list[str]) -> Json:
    return {name: value for name, value in vars(builtins).items() if name not in names}
