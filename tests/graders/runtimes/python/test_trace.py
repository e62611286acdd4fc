from graders.runtimes.python.trace import trace

PROGRAM = "def double(n):\n    twice = 2 * n\n    return twice\nprint('hi')\nx = double(4)"


def test_a_program_is_recorded_line_by_line(sandbox):
    recorded = trace(sandbox, PROGRAM)
    assert [step.line for step in recorded.steps] == [1, 4, 5, 2, 3, 3, 5]
    assert [step.printed for step in recorded.steps[:3]] == [0, 0, 3]
    assert recorded.steps[-1].variables == {"x": "8"}


def test_a_call_is_recorded_without_the_rest_of_the_program(sandbox):
    steps = trace(sandbox, PROGRAM, "double(5)").steps
    assert steps[0].variables == {"n": "5"}
    assert steps[-1].variables == {"n": "5", "twice": "10", "return": "10"}


def test_an_endless_loop_is_cut_short(sandbox):
    assert trace(sandbox, "while True:\n    x = 1").cut_short


def test_the_steps_up_to_an_error_are_kept(sandbox):
    recorded = trace(sandbox, "x = 0\n1 / x")
    assert (recorded.steps[-1].line, recorded.error.type) == (2, "ZeroDivisionError")
