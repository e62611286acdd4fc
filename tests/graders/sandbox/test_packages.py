import pytest

from graders.runtimes.python.session import Session
from graders.sandbox.backend import SandboxError
from graders.sandbox.steps import Surroundings

PACKAGES = ("pandas", "sklearn", "matplotlib")


def test_a_task_can_allow_further_packages(task):
    solution = "def means(): return {'a': 2.0, 'b': 5.0}"
    files = {"data.csv": b"group,x\na,1\na,3\nb,5\n"}
    grade = task(solution, "means()", packages=PACKAGES, files=files, writes=("plot.png",))
    verdict = grade("""
        import matplotlib.pyplot as plt
        import pandas as pd
        from sklearn.linear_model import LogisticRegression
        from sklearn.neighbors import KNeighborsClassifier
        table = pd.read_csv("data.csv")
        for model in LogisticRegression(), KNeighborsClassifier(1):
            model.fit(table[["x"]], table["group"]).predict(table[["x"]])
        table.plot(title="x")
        plt.savefig("plot.png")
        plt.show()
        def means():
            return table.groupby("group")["x"].mean().to_dict()
    """)
    assert verdict.passed, verdict


def test_tables_are_compared_by_their_contents(task):
    frame = "import pandas\ndef f(): return pandas.DataFrame({'x': [%s] * 99})"
    grade = task(frame % "0.3", "f()", "f()['x']", packages=PACKAGES)
    assert grade(frame % "0.1 + 0.2").passed
    assert grade(frame % "0.3000001").score == 0


def test_a_package_allowed_in_one_task_is_not_allowed_in_another(task):
    verdict = task("def f(): return 1", "f()")("import pandas\ndef f(): return 1")
    assert "Importing pandas is not allowed" in verdict.checks[0].describe("en")


@pytest.mark.parametrize("package", ["no_such_package", "exercises"])
def test_a_task_cannot_allow_kreide_itself_or_what_is_not_installed(sandbox, package):
    with pytest.raises(SandboxError, match=package):
        Session(sandbox, Surroundings(packages=(package,))).run("")
