import subprocess
import sys
from pathlib import Path

import pytest

import graft

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def protocols():
    return ROOT / "examples/protocols"


@pytest.fixture(scope="session")
def nlp():
    return graft.load("en")


@pytest.fixture(scope="session")
def adapted(nlp, protocols):
    return nlp.adapt(str(protocols / "train.conllu"))


@pytest.fixture(scope="session")
def command():
    """The command line, against which the package's results are checked."""

    def run(*arguments, code=0):
        line = [sys.executable, "-m", "graft", *map(str, arguments)]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", input="")
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    return run
