"""What the manual names exists, and what exists is named."""

import re
from functools import cache

import click
import pytest
from flask import Flask

from app import api
from app.cli import main
from exercises.figures import schema as figures
from exercises.kinds import KINDS, schema_of
from exercises.kinds.code import CheckSchema
from exercises.schema import CourseSchema, LessonSchema
from tests.manual import PAGES, ROOT, arguments, blocks, steps, tokens

each_page = pytest.mark.parametrize("page", PAGES)
SOURCE_PATH = r"(?<![\w/.])(?:app|exercises|graders|migrations|tests|benchmarks|docs|\.ci)/[\w./-]*"


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def inline(page, kind):
    return [part for token in tokens(page) for part in token.children or () if part.type == kind]


def code(page):
    return [part.content for part in inline(page, "code_inline")]


def rows(page, start):
    """Of each table row that starts so, what is code in its first two cells."""
    lines = (line for line in text(page).splitlines() if re.match(rf"\| `{start}", line))
    return [[re.findall("`(.*?)`", cell) for cell in line.split("|")[1:3]] for line in lines]


@cache
def sources(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    wanted = (file for file in files if file.suffix in (".py", ".html"))
    return "\n".join(file.read_text(encoding="utf-8") for file in wanted)


def anchors(page):
    found = tokens(page)
    titles = (found[at + 1].content for at, one in enumerate(found) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_every_link_leads_somewhere(page):
    links = [link.attrs["href"] for link in inline(page, "link_open")]
    for link in [*links, *(image.attrs["src"] for image in inline(page, "image"))]:
        if "://" not in link:
            path, _, anchor = link.partition("#")
            target = PAGES[page].parent / path if path else PAGES[page]
            assert target.exists(), link
            assert not anchor or anchor in anchors(target.stem), link


def test_the_readme_lists_every_page():
    links = {ROOT / link.attrs["href"] for link in inline("README", "link_open")}
    assert set(PAGES.values()) - links == {PAGES["README"]}


def test_the_pages_that_the_source_names_exist():
    named = set(re.findall(r"docs/(\w[\w-]*)\.md", sources("app", "exercises", "graders", "tests")))
    assert named and named <= PAGES.keys()


@each_page
def test_every_command_line_parses(page):
    typed = [line for block in blocks(page) for line, _ in steps(block)]
    for name, *rest in filter(None, map(arguments, typed + code(page))):
        if name != "test" and not name.startswith("--"):
            command = main.commands[name]
            # Only the parser, since the files that a line names need not exist.
            values, left_over, _ = command.make_parser(click.Context(command)).parse_args(rest)
            assert not left_over, (name, rest)
            for option in command.params:
                if isinstance(option, click.Option) and isinstance(values.get(option.name), str):
                    assert values[option.name] in getattr(option.type, "choices", values.values())


def test_the_reference_has_every_command_with_its_options():
    listed = {call.split()[1]: set(options) for [call], options in rows("reference", "kreide ")}
    assert listed == {
        name: {option for each in command.params for option in each.opts if option[0] == "-"}
        for name, command in main.commands.items()
    }


def test_the_reference_has_every_route_of_the_api():
    app = Flask("api", static_folder=None)
    app.register_blueprint(api.bp)
    assert {re.sub("/[A-Z]+", "/*", call) for [call], _ in rows("reference", "[A-Z]+ /")} == {
        f"{method} {re.sub('<.*?>', '*', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


FIGURE = (figures.ModelFigureSchema, figures.Control, figures.Readout, figures.Plot, figures.Axis)
SCHEMAS = {
    "authoring": (CourseSchema, LessonSchema, CheckSchema, *map(schema_of, KINDS)),
    "reference": (*FIGURE, figures.Mark),
}


@pytest.mark.parametrize("page", SCHEMAS)
def test_every_key_is_named(page):
    keys = {key for schema in SCHEMAS[page] for key in schema.model_fields}
    assert {key for key in keys if not re.search(rf"[`\[\n]{key}(`|\]| =)", text(page))} == set()


@each_page
def test_the_files_and_variables_that_are_named_exist(page):
    spans = "\n".join(code(page))
    paths = {*re.findall(SOURCE_PATH, spans)} - {block.file for block in blocks(page)}
    paths |= {f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", spans)}
    assert {path for path in paths if not (ROOT / path).exists()} == set()
    variables = set(re.findall(r"KREIDE_\w+", text(page)))
    assert {name for name in variables if f'"{name}"' not in sources("app", "graders")} == set()


def test_each_promise_names_a_test():
    table = re.search(r"`(test_\w+)…` \|\n(.*?)\n\n", text("security"), re.S)
    named = {table[1] + ending for ending in re.findall(r"`(\w+)`(?=,| \|$)", table[2], re.M)}
    named |= set(re.findall(r"`(test_\w+)`", text("security")))
    assert len(named) > 10
    assert named - set(re.findall(r"def (test_\w+)", sources("tests/graders"))) == set()


@pytest.mark.parametrize("page", ["teaching", "authoring", "CHANGELOG"])
def test_the_buttons_and_tabs_that_are_named_exist(page):
    labels = re.findall(r"\*\*(\w[^*`]*)\*\*", text(page))
    assert {label for label in labels if f'_("{label}")' not in sources("app")} == set()
