"""CodeRunner's python3 questions, which run a test's code after the answer and compare the output.

A task here is keyed by its solution. So the question's sample answer is run, in the sandbox, and
must print just what each test expects.
"""

import re
from dataclasses import dataclass
from html import escape
from xml.etree.ElementTree import Element

from exercises.importers import keys
from exercises.importers.bank import MAX_ANSWERS, MAX_TEXT, Draft, Keys, Reason, UnfitError
from exercises.importers.images import from_base64
from exercises.importers.prose import to_markdown
from exercises.importers.transcript import is_python
from exercises.importers.xml_tree import flag, text_of
from graders.compare.printed import lines_of
from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.sandbox.replies import Outcome
from graders.sandbox.steps import Surroundings

TEMPLATES = ("template", "per_test_template", "pertesttemplate", "combinator_template")
PACKAGES = ("matplotlib", "pandas", "scipy", "sklearn", "sympy")
# There, unlike here, a prompt is part of the output; python3_w_input shows what is typed too.
ASK = """def input(prompt=""):
    import sys
    print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    line = line.removesuffix("\\n")
{}    return line
"""
TYPES = {"python3": ASK.format(""), "python3_w_input": ASK.format("    print(line)\n")}


@dataclass(frozen=True)
class Case:
    code: str
    stdin: str
    expected: str
    points: float
    hidden: bool
    is_example: bool

    def check(self, returns_a_value: bool = False) -> Keys:
        typed = self.stdin + "\n" * (self.stdin[-1:] not in "\n")
        feed = f"import io, sys; sys.stdin = io.StringIO({typed!r})\n" if typed else ""
        # A call's value would be compared in place of its output.
        call = feed + self.code + "\npass" * returns_a_value
        run = {"calls": (call,)} if self.code else {"stdin": (typed,)}
        # An example stands in the statement, so it must not be hidden by default.
        hidden = {"hidden": self.hidden} if self.hidden or self.is_example else {}
        return {**run, "points": self.points, **hidden, "exact": True}


def read_coderunner(question: Element, draft: Draft) -> Keys:
    ask = TYPES[_plain_type(question)]
    solution, starter = (text_of(question, tag).rstrip() for tag in ("answer", "answerpreload"))
    if not solution.strip():
        raise UnfitError("it has no sample answer, which a code task needs; add one in Moodle")
    cases = _cases(question)
    sources = [solution, *(case.code for case in cases)]
    code = "\n".join(sources)
    if len(code) > MAX_TEXT or not all(map(is_python, sources)):
        raise UnfitError("its sample answer or a test is not valid Python, or far too long")
    seconds = keys.decimal(text_of(question, "cputimelimitsecs").strip() or "0")
    surroundings = Surroundings(
        setup=ask if "input" in code else "",
        packages=tuple(name for name in PACKAGES if re.search(rf"(import|from) {name}\b", code)),
        files=_data_files(question),
        time_limit=min(float(seconds), 60) if seconds > 0 else 3,
    )
    checks = _proven_checks(solution, cases, surroundings, draft)
    task = Code(solution, tuple(Check(**check) for check in checks), surroundings)
    if task.grade("pass", draft.sandbox).passed:
        raise UnfitError("an empty program passes its tests")
    draft.files |= {f"data/{name}": data for name, data in surroundings.files.items()}
    draft.files["solution.py"] = f"{solution}\n".encode()
    if starter.strip() and task.grade(starter, draft.sandbox).passed:
        draft.notes.append(Reason("its preloaded answer passes every test, and was left out"))
    elif starter.strip():
        draft.files["starter.py"] = f"{starter}\n".encode()
    return {
        "kind": "code",
        "statement": _examples(cases, draft),
        "all_or_nothing": flag(question, "allornothing", True),
        "setup": surroundings.setup,
        "packages": list(surroundings.packages),
        "files": [f"data/{name}" for name in surroundings.files],
        "time_limit": surroundings.time_limit,
        "check": checks,
    }


def _plain_type(question: Element) -> str:
    name = (text_of(question, "coderunnertype") or text_of(question, "coderunner_type")).strip()
    if name not in TYPES:
        raise UnfitError(
            'its CodeRunner type is "%(text)s", and only python3 is supported', text=name[:40]
        )
    if flag(question, "prototypetype", False):
        raise UnfitError("it is a CodeRunner prototype, and not a question")
    if any(text_of(question, tag).strip() for tag in TEMPLATES):
        raise UnfitError("it has a custom template")
    if flag(question, "twigall", False) and re.search(r"\{[{%]", "".join(question.itertext())):
        raise UnfitError("its text is a Twig template, filled in for each learner")
    if (grader := text_of(question, "grader").strip()) not in ("", "EqualityGrader"):
        raise UnfitError("it is graded by %(text)s, and not by comparing output", text=grader[:40])
    if (editor := text_of(question, "uiplugin").strip().lower()) not in ("", "ace", "none"):
        raise UnfitError('it is answered in the special editor "%(text)s"', text=editor[:40])
    return name


def _cases(question: Element) -> list[Case]:
    has_prechecks = text_of(question, "precheck").strip() == "3"
    tests = [
        test
        for test in question.findall("testcases/testcase")
        if not (has_prechecks and test.get("testtype") == "1")
    ]
    # After "Hide rest if fail", tests are withheld from some answers. Here that takes hiding them.
    gate = next(
        (n for n, test in enumerate(tests) if test.get("hiderestiffail") == "1"), len(tests)
    )
    cases = [
        Case(
            code=text_of(test, "testcode").strip("\n").rstrip(),
            stdin=text_of(test, "stdin"),
            expected=text_of(test, "expected"),
            points=float(keys.decimal(test.get("mark") or "1")),
            hidden=text_of(test, "display").strip() in ("HIDE", "HIDE_IF_FAIL")
            or (number > gate and test.get("useasexample") != "1"),
            is_example=test.get("useasexample") == "1",
        )
        for number, test in enumerate(tests)
    ]
    if not 0 < len(cases) <= MAX_ANSWERS:
        raise UnfitError("it has no tests, or more than %(limit)s", limit=MAX_ANSWERS)
    return cases


def _data_files(question: Element) -> dict[str, bytes]:
    files = {file.get("name", ""): file for file in question.findall("testcases/file")}
    for name in files:
        if not re.fullmatch(r"\w[\w. -]{0,99}", name):
            raise UnfitError('"%(text)s" is no plain name for a support file', text=name[:40])
    return {name: from_base64(file.text or "") for name, file in files.items()}


def _proven_checks(
    solution: str, cases: list[Case], surroundings: Surroundings, draft: Draft
) -> list[Keys]:
    def outcomes(checks: list[Keys]) -> list[Outcome]:
        task = Code(solution, tuple(Check(**check) for check in checks), surroundings)
        return [round_.expected[0] for round_ in task.rounds(draft.sandbox)]

    first = outcomes([case.check() for case in cases])
    checks = [case.check(run.value is not None) for case, run in zip(cases, first, strict=True)]
    for number, (case, run) in enumerate(zip(cases, outcomes(checks), strict=True), 1):
        if run.error or lines_of(run.output) != lines_of(case.expected):
            raise UnfitError(
                "in test %(number)s its sample answer gives %(result)s instead of %(expected)r",
                number=number,
                result=run.error.type if run.error else repr(run.output[:60]),
                expected=case.expected[:60],
            )
    return checks


def _examples(cases: list[Case], draft: Draft) -> str:
    examples = [(case.code, case.stdin, case.expected) for case in cases if case.is_example]
    titles = {
        n: title
        for n, title in enumerate(["Test", "Input", "Output"])
        if any(example[n] for example in examples)
    }
    rows = ["".join(f"<th>{title}</th>" for title in titles.values())]
    rows += ["".join(f"<td><pre>{escape(row[n])}</pre></td>" for n in titles) for row in examples]
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return to_markdown(f"<table>{table}</table>", "html", draft) if titles else ""
