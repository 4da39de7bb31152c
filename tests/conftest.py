import io
import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from journal.cli.main import run
from tests.support import new_town

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can touch the real towns folder."""
    monkeypatch.setenv("DOOMS_HOME", str(tmp_path / "towns"))
    monkeypatch.setenv("DOOMS_DEBUG", "1")
    return tmp_path / "towns"


@pytest.fixture
def dooms(capsys, monkeypatch):
    """Runs the command in this process."""

    def call(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def town():
    return new_town()
