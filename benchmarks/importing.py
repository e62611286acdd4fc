"""How the time to import and check a bank grows with its size: python -m benchmarks.importing"""

import tempfile
import time
from itertools import cycle
from pathlib import Path

from exercises.checker.course import check_course
from exercises.importers.lesson import import_bank
from exercises.loader import load_course
from graders.sandbox.backend import Sandbox
from graders.sandbox.start import start_sandbox

GIFT = ["{=a#Yes ~b ~%50%c}", "{T}", "{=word}", "{#3:1 =%50%3:2}", "{=a -> 1 =b -> 2}", "{}"]
CLOZE = """<question type="cloze"><questiontext format="html"><text><![CDATA[
<p><b>@</b>: \\(x^{@}\\) is {1:NM:=@:1} and {1:MC:=a~b}</p>]]></text></questiontext></question>"""
BANKS = {
    "GIFT": lambda size: "\n\n".join(
        f"::Same::Question {n} {answers}" for n, answers in zip(range(size), cycle(GIFT))
    ),
    "Aiken": lambda size: "".join(f"Is it {n}?\nA. a\nB. b\nANSWER: B\n" for n in range(size)),
    "XML": lambda size: "<quiz>{}</quiz>".format(
        "".join(CLOZE.replace("@", str(n)) for n in range(size))
    ),
}


def measure(bank: str, sandbox: Sandbox) -> float:
    """Seconds of this process's CPU, which a busy machine disturbs less than the clock."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        assert not import_bank(bank.encode(), "bank", Path(folder), sandbox).skipped
        assert not any(check_course(load_course(Path(folder)), sandbox))
        return time.process_time() - start


if __name__ == "__main__":
    with start_sandbox() as sandbox:
        for name, make in BANKS.items():
            _warm_up, small, large = (measure(make(size), sandbox) for size in (10, 100, 1000))
            times = f"100 questions {small:5.2f} s   1,000 questions {large:5.2f} s"
            print(f"{name:7}{times}   ratio {large / small:4.1f}")
