"""Moodle XML: a <quiz> of <question> elements, with their images in base64."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from textwrap import dedent
from xml.etree.ElementTree import Element

from exercises.importers import keys
from exercises.importers.bank import (
    Answer,
    BankError,
    Draft,
    Entry,
    Keys,
    Reason,
    UnfitError,
    category_name,
)
from exercises.importers.cloze import read_cloze
from exercises.importers.coderunner import read_coderunner
from exercises.importers.multilang import shown
from exercises.importers.prose import to_markdown, to_text
from exercises.importers.xml_tree import flag, parse, text_of

FORMS = {"html": "html", "markdown": "markdown", "plain_text": "plain"}


def read_moodle_xml(text: str) -> Iterator[Entry]:
    quiz = parse(text)
    if quiz.tag not in ("quiz", "question"):
        raise BankError("this XML is a <%(text)s>, and Moodle XML is a <quiz>", text=quiz.tag[:40])
    category = ""
    for element in quiz.iter("question"):
        if element.get("type") == "category":
            category = category_name(text_of(element, "category"))
        else:
            yield Entry(int(element.attrib["line"]), category, partial(_convert, element))


def _convert(element: Element, draft: Draft) -> Keys:
    name = element.get("type", "").strip().lower()
    if name not in TYPES:
        raise UnfitError('questions of the type "%(text)s" are not supported', text=name[:40])
    question = Question(element, draft)
    task = TYPES[name](question)
    if task["kind"] != "gaps":
        stem = [question.prose("questiontext"), question.old_image(), task.get("statement", "")]
        task["statement"] = keys.paragraphs(*stem)
    hints = [question.prose(".", hint) for hint in element.findall("hint")]
    task |= {"title": text_of(element, "name"), "hints": list(filter(None, hints))}
    return keys.explained(task, question.prose("generalfeedback"))


@dataclass
class Question:
    element: Element
    draft: Draft

    @cached_property
    def form(self) -> str:
        stem = self.element.find("questiontext")
        return "moodle" if stem is None else FORMS.get(stem.get("format", ""), "moodle")

    def text(self, path: str) -> str:
        return shown(text_of(self.element, path), self.draft)

    def markdown(self, holder: Element | None, text: str) -> str:
        """In the format, and with the files, of the element that holds the text."""
        if holder is None:
            return ""
        form = FORMS.get(holder.attrib["format"], "moodle") if holder.get("format") else self.form
        files = {
            file.get("path", "/") + file.get("name", ""): file.text or ""
            for file in holder.findall("file")
        }
        return to_markdown(dedent(text).strip(), form, self.draft, files)

    def prose(self, path: str, parent: Element | None = None) -> str:
        parent = self.element if parent is None else parent
        return self.markdown(parent.find(path), text_of(parent, path))

    def label(self, text: str) -> str:
        return to_markdown(text.strip(), "moodle", self.draft)

    def old_image(self) -> str:
        """Before Moodle 2, a question had one image, beside its text."""
        name, data = (text_of(self.element, tag).strip() for tag in ("image", "image_base64"))
        name = "/image." + re.sub(r"\W", "", name.rpartition(".")[2])
        return data and to_markdown(f'<img src="{name}">', "html", self.draft, {name: data})

    def answers(self, text: Callable[[Element], str] = text_of) -> list[Answer]:
        return [
            Answer(
                shown(text(answer), self.draft).strip(),
                keys.percent(answer.get("fraction") or text_of(answer, "fraction") or "0"),
                self.prose("feedback", answer),
            )
            for answer in self.element.findall("answer")
        ]

    def multichoice(self) -> Keys:
        answers = self.answers(partial(self.prose, "."))
        single = flag(self.element, "single", True)
        if single:  # feedback on the outcome serves the options that have none
            right, partly, wrong = (
                self.prose(f"{name}correctfeedback") for name in ("", "partially", "in")
            )
            answers = [
                replace(
                    a,
                    feedback=a.feedback
                    or (right if a.weight == 1 else partly if a.weight > 0 else wrong),
                )
                for a in answers
            ]
        return keys.choice(answers, not single, flag(self.element, "shuffleanswers", True))

    def truefalse(self) -> Keys:
        answers = self.answers()
        if answers and answers[0].text.lower() in ("false", "falsch"):
            answers = [*(answers[1:] or [Answer("true", 1 - answers[0].weight)]), answers[0]]
        elif len(answers) == 1:
            answers.append(Answer("false", 1 - answers[0].weight))
        if len(answers) != 2 or (answers[0].weight == 1) == (answers[1].weight == 1):
            raise UnfitError("exactly one of true and false must be right")
        true, false = answers
        if true.text.lower() not in ("true", "wahr"):
            return keys.choice([replace(a, text=self.label(a.text)) for a in answers], False, False)
        return keys.true_false(true.weight == 1, true.feedback, false.feedback)

    def shortanswer(self) -> Keys:
        return keys.short_answer(self.answers(), flag(self.element, "usecase", False))

    def numerical(self) -> Keys:
        def with_tolerance(answer: Element) -> str:
            value = text_of(answer).strip()
            return value and f"{value}:{text_of(answer, 'tolerance')}"

        return keys.number(self.answers(with_tolerance)) | {"statement": self.unit()}

    def unit(self) -> str:
        """A number task takes no unit, so its statement names the one that the answers are in."""
        multipliers = {
            name: keys.decimal(text_of(unit, "multiplier").strip() or "1")
            for unit in self.element.findall("units/unit")
            if (name := shown(text_of(unit, "unit_name"), self.draft).strip())
        }
        if not multipliers:
            return ""
        if flag(self.element, "unitgradingtype", False):
            raise UnfitError("it grades the unit as well as the number")
        base = next((name for name in multipliers if multipliers[name] == 1), None)
        if base is None:
            raise UnfitError("none of its units has the multiplier 1, so its answers have no unit")
        if others := ", ".join(name for name in multipliers if name != base):
            self.draft.notes.append(
                Reason(
                    "it now asks for a number in %(unit)s; its other units and their multipliers"
                    " were left out: %(others)s",
                    unit=base[:40],
                    others=others[:200],
                )
            )
        return self.label(f"[{base}]")

    def matching(self) -> Keys:
        pairs = self.element.findall("subquestion")
        return keys.matching(
            [(self.prose(".", p), self.label(text_of(p, "answer"))) for p in pairs]
        )

    def cloze(self) -> Keys:
        stem = self.element.find("questiontext")
        return read_cloze(self.text("questiontext"), partial(self.markdown, stem))

    def missing_words(self) -> Keys:
        """[[2]] is a gap for the second word, which offers all the words of that one's group."""
        words = [
            (self.label(text_of(word)), text_of(word, "group").strip())
            for word in self.element
            if word.tag in ("selectoption", "dragbox")
        ]
        shuffle = flag(self.element, "shuffleanswers", True)
        gaps: list[Keys] = []

        def gap(mark: re.Match[str]) -> str:
            if not 0 < int(mark[1]) <= len(words):
                raise UnfitError("there is no word for %(gap)s", gap=mark[0])
            right, group = words[int(mark[1]) - 1]
            options = [Answer(text, float(text == right)) for text, its in words if its == group]
            gaps.append(keys.choice(options, several=False, shuffle=shuffle))
            return f"{{#{len(gaps)}}}"

        text = re.sub(r"\[\[([0-9]{1,4})\]\]", gap, self.text("questiontext"))
        return keys.gaps(self.markdown(self.element.find("questiontext"), text), gaps)

    def essay(self) -> Keys:
        if text_of(self.element, "responseformat").strip() == "noinline":
            raise UnfitError("it is answered by handing in a file, and essays here are typed")
        if flag(self.element, "attachments", False):
            self.draft.notes.append(Reason("learners cannot attach files to this essay"))
        outline = to_text(self.text("responsetemplate"))
        return {"kind": "essay", "guide": self.prose("graderinfo"), "outline": outline}


TYPES: dict[str, Callable[[Question], Keys]] = {
    "cloze": Question.cloze,
    "coderunner": lambda question: read_coderunner(question.element, question.draft),
    "ddwtos": Question.missing_words,
    "description": lambda _: {"kind": "description"},
    "essay": Question.essay,
    "gapselect": Question.missing_words,
    "match": Question.matching,
    "matching": Question.matching,
    "multianswer": Question.cloze,
    "multichoice": Question.multichoice,
    "numerical": Question.numerical,
    "shortanswer": Question.shortanswer,
    "truefalse": Question.truefalse,
}
