import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import graft


def test_malformed_data_has_the_commands_message(nlp, command, tmp_path):
    bad = tmp_path / "bad.conllu"
    bad.write_text("# text = a\n1\ta\t_\n")
    with pytest.raises(graft.DataError) as caught:
        nlp.adapt(bad, format="conllu")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line) == (str(bad), 2)
    told = command("adapt", bad, "--from", "conllu", "-m", "en", "-o", tmp_path / "m", code=1)
    assert told.splitlines()[0] == f"graft: {error}"


def test_a_model_that_does_not_open(adapted, tmp_path):
    with pytest.raises(graft.GraftError, match=r"nowhere\.graft.*no such file"):
        graft.load("nowhere.graft")
    adapted.save(tmp_path / "cut.graft")
    os.truncate(tmp_path / "cut.graft", 5000)
    with pytest.raises(graft.ModelError, match=r"cut\.graft") as caught:
        graft.load(tmp_path / "cut.graft")
    assert caught.value.reason == "TRUNCATED"


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda nlp: nlp("a", stages="prase"), graft.UsageError, "unknown stage"),
        (lambda nlp: nlp("a \ud83d b"), graft.DataError, "surrogate"),
        (lambda nlp: nlp(["a"]), TypeError, "pipe"),
        (lambda nlp: nlp.select(["a b"]), graft.UsageError, "how much"),
        (lambda nlp: nlp.select(["a b"], words=1.5), graft.UsageError, "whole number"),
        (lambda nlp: nlp.search("pattern {", ["a"]), graft.UsageError, "column"),
        (lambda nlp: nlp.adapt("a.conllu", sede=1), TypeError, "sede"),
        (lambda nlp: nlp.adapt([]), graft.GraftError, "no sentences"),
        (lambda nlp: nlp.extract([float("nan")]), TypeError, "nan"),
        (lambda nlp: nlp.extract([Path("a.txt"), "b"]), TypeError, "mixes"),
        (lambda nlp: nlp.extract("contract.txt"), graft.UsageError, "a file or a text"),
        (lambda nlp: nlp.extract(sys.executable), graft.UsageError, "a file or a text"),
    ],
)
def test_a_bad_call_is_explained_and_the_model_works_on(nlp, call, kind, words):
    with pytest.raises(kind, match=words):
        call(nlp)
    assert len(nlp("It works.").words) == 3


def test_paths_follow_the_working_directory(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-é.txt").write_text("It works.")
    assert nlp.annotate(Path("-é.txt"))[0].text == "It works."


def test_no_sentences_are_no_error_where_a_command_takes_an_empty_file(nlp, tmp_path):
    assert len(nlp.select(["The court agreed to it."], sentences=1, exclude=[])) == 1
    assert nlp.annotate([[]]) == graft.search("pattern { V [] }", []) == []
    assert nlp("").render() == ""
    graft.write([], tmp_path / "none.conllu")
    assert graft.read(tmp_path / "none.conllu") == []


def fake_java(home, release):
    (home / "bin").mkdir()
    (home / "bin/java").touch(0o755)
    (home / "release").write_text(release)


@pytest.mark.parametrize(
    ("release", "words"),
    [
        (None, "none was found"),
        ('JAVA_VERSION="11.0.2"\nMODULES="java.base"', "too old"),
        ('JAVA_VERSION="25"\nMODULES="java.base"', "lacks that module"),
    ],
)
def test_without_a_suitable_java_the_message_says_how_to_get_one(tmp_path, release, words):
    if release:
        fake_java(tmp_path, release)
    environment = {"PATH": str(tmp_path), "JAVA_HOME": str(tmp_path)}
    for arguments in (["-c", "import graft; graft.load()"], ["-m", "graft", "--version"]):
        done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
        assert done.returncode == 1
        assert words.encode() in done.stderr
        assert b"conda install" in done.stderr


def test_a_java_that_does_not_start_says_why():
    done = subprocess.run(
        [sys.executable, "-c", "import graft; graft.load()"],
        env={**os.environ, "GRAFT_OPTS": "-Xmx1k"},
        capture_output=True,
        text=True,
    )
    assert "JavaError: Java did not start" in done.stderr
    assert "heap" in done.stderr
