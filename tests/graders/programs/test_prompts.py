import pytest

from graders.programs.checks import Check

SUM = "print('Sum:', int(input()) + int(input()))"


@pytest.fixture(scope="module")
def grade(task):
    return task(SUM, Check(stdin=("1\n2\n", "5\n-7\n")))


@pytest.mark.parametrize(
    "answer",
    [
        f"print('Type two numbers to get their sum')\n{SUM}",
        "print('Größe'); a = input(); print('Höhe'); b = input()\nprint('Sum:', int(a) + int(b))",
        "s = 0\nfor i in 1, 2:\n    print(f'Number {i}:')\n    s += int(input())\nprint('Sum:', s)",
        "s = 0\nfor i in 1, 2:\n    print('Number', i)\n    s += int(input())\nprint('Sum:', s)",
        "import sys\nprint('Numbers, please')\nprint('Sum:', sum(map(int, sys.stdin)))",
        f"{SUM}\ninput('Press Enter')",
        f"print('Welcome\\n=======\\n')\n{SUM}",
        "print('s:'); a = input(); print('m:'); print('Sum:', int(a) + int(input()))",
        "a = input('A '); print('B ', end=''); print('Sum:', int(a) + int(input()))",
        f"def main():\n    {SUM}\n    input('Press Enter')\nmain()",
    ],
)
def test_what_a_program_says_to_the_person_typing_does_not_count(grade, answer):
    assert grade(answer).passed


@pytest.mark.parametrize(
    "answer",
    [
        "s = int(input())\nprint('Sum:', s)\ns += int(input())\nprint('Sum:', s)",
        "s = int(input())\nprint(s)\ns += int(input())\nprint('Sum:', s)",
        f"print(f'Type {{nothing}}')\n{SUM}",
        f"{SUM}\nprint('No, it is zero')\ninput('Press Enter')",
        "a = int(input())\nprint('odd')\nprint('Sum:', a + int(input()))",
        "print('Hello'); a = input('A'); print('Accepted'); print('Sum:', int(a) + int(input()))",
        f"{SUM}\nthird = input('And? ')",
    ],
)
def test_a_result_or_an_error_is_not_taken_for_a_prompt(grade, answer):
    assert not grade(answer).passed


def test_a_line_that_the_solution_prints_before_it_reads_is_no_prompt(task):
    grade = task(f"print('Welcome')\n{SUM}", Check(stdin=("1\n2\n",)))
    assert grade(f"print('Welcome')\n{SUM}").passed
    assert not grade(SUM).passed


@pytest.mark.parametrize(
    "answer",
    [
        "import os\nos.write(1, b'Sum: %d' % sum(map(int, os.read(0, 99).split())))",
        "import os\nprint('Sum:', sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
        "import sys\nwith open(sys.stdin.fileno()) as lines, open(1, 'w') as out:\n"
        "    print('Sum:', sum(map(int, lines)), file=out)",
    ],
)
def test_the_standard_streams_can_be_used_by_their_numbers(grade, answer):
    assert grade(answer).passed


def test_what_is_taken_for_a_prompt_says_nothing_of_a_hidden_output(task):
    checks = Check(stdin=("1\n",)), Check(stdin=("2\n",), hidden=True)
    grade = task("print('one' if input() == '1' else 'zebra')", *checks)
    guess = "print({!r})\ninput()\nprint('one')".format
    assert grade(guess("zebra")).checks[0] == grade(guess("lion")).checks[0]


def test_a_required_line_stays_though_a_prompt_is_printed_with_it(task):
    grade = task("while input() != 'y': print('Try again')", Check(stdin=("n\ny\n",)))
    assert grade("while input() != 'y': print('Try again\\nSure', end='? ')").passed


@pytest.mark.parametrize(
    "answer",
    [
        "print('Sum:', abs(int(input()) + int(input())))",
        "print('First'); a = input(); print('Second'); print('Sum:', int(a) + int(input()))",
    ],
)
def test_a_closing_pause_changes_no_verdict(grade, answer):
    assert grade(f"{answer}\ninput('Press Enter')") == grade(answer)


def test_a_required_line_may_be_given_to_input(task):
    grade = task("while input() != 'y': print('Try again')", Check(stdin=("n\nx\ny\n", "y\n")))
    asking = "answer = input('Sure? ')\nwhile answer != 'y': answer = input({!r})".format
    assert grade(asking("Try again\nSure? ")).passed
    assert not grade(asking("Again\nSure? ")).passed
    assert not grade("while input('Try again') != 'y': pass").passed


def test_a_prompt_that_the_solution_prints_may_be_given_to_input(task):
    grade = task("print('Your age:')\nprint(int(input()) * 12)", Check(stdin=("3\n", "20\n")))
    assert grade("print(12 * int(input('Your age: ')))").passed
    assert not grade("print(10 * int(input('Your age: ')))").passed
