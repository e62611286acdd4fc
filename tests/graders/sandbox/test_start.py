from contextlib import closing

import pytest

from graders.runtimes.python.session import Session
from graders.sandbox import start
from graders.sandbox.backend import SandboxError


def test_a_sandbox_that_failed_at_the_start_is_tried_again_after_a_pause(monkeypatch):
    monkeypatch.setattr(start, "RETRY_SECONDS", 3600)
    with closing(start.RetryingSandbox("out of memory")) as sandbox:
        with pytest.raises(SandboxError, match="out of memory"):
            sandbox.child()
        monkeypatch.setattr(start, "RETRY_SECONDS", 0)
        with monkeypatch.context() as still_broken:
            still_broken.setenv("KREIDE_SANDBOX", "none")
            with pytest.raises(SandboxError, match="must be linux or wasm"):
                sandbox.child()
        with Session(sandbox) as session:
            assert session.call("6 * 7").value == 42
    with pytest.raises(SandboxError, match="shut down"):
        sandbox.child()


def test_a_missing_libseccomp_is_named(tmp_path, monkeypatch):
    stand_in = 'raise RuntimeError("Unable to find libseccomp")'
    (tmp_path / "pyseccomp.py").write_text(stand_in, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("KREIDE_SANDBOX", "linux")
    with pytest.raises(SandboxError, match="libseccomp"):
        start.first_that_confines()
