import re
import shutil

import pytest


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("README.md", ["ARG0 The court", "Neither party"]),
        ("docs/python.md", ["deny.01 ARG1 the motion", "lease-7 2019 pay.01", "bank It was paid"]),
    ],
)
def test_the_examples_run(page, shown, root, protocols, tmp_path, monkeypatch, capsys):
    shutil.copytree(root / "examples", tmp_path / "examples")
    shutil.copytree(root / "examples/contract", tmp_path / "contracts")
    shutil.copy(protocols / "pool.txt", tmp_path)
    shutil.copy(protocols / "test.conllu", tmp_path)
    shutil.copy(protocols / "train.conllu", tmp_path / "corrected.conllu")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    exec("".join(examples), {})
    printed = capsys.readouterr().out
    assert [words for words in shown if words not in printed] == []
