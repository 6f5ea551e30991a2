"""Times the Python package beside the command line and spaCy. See docs/benchmarks.md."""

import argparse
import gzip
import importlib.util
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import graft

SENTENCE = "The court denied the motion."
FIRST = f"import graft; print(graft.load('en')({SENTENCE!r}).propositions)"
TEXTS = "Path(sys.argv[1]).read_text().split('\\n\\n')"
PIPE = """
import sys, graft
from pathlib import Path
for doc in graft.load("en").pipe({}):
    for sentence in doc.sentences:
        for w in sentence.words:
            w.form, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel, w.start, w.end
        for p in sentence.propositions:
            for a in p.arguments:
                p.roleset, a.role, doc.text[a.start : a.end]
"""
SPACY = f"""
import sys, spacy
from pathlib import Path
for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe({TEXTS}):
    for w in doc:
        w.text, w.lemma_, w.pos_, w.tag_, w.morph, w.head, w.dep_, w.idx
"""


def seconds(line: list[str]) -> tuple[float, float]:
    """A whole process's wall time and CPU time."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.perf_counter(), cpu()
    subprocess.run(line, input=SENTENCE, text=True, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, cpu() - used


def compare(title: str, lines: dict[str, list[str]], turns: int) -> None:
    """Runs the processes by turns, and prints their medians against the first's."""
    rounds = [[seconds(line) for line in lines.values()] for _ in range(turns)]
    medians = [
        [statistics.median(values) for values in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    print(f"\n| {title} | wall, s | CPU, s | wall time against the first row |\n|---|--:|--:|--:|")
    for name, (wall, cpu) in zip(lines, medians, strict=True):
        print(f"| {name} | {wall:.2f} | {cpu:.2f} | {wall / medians[0][0]:.2f} |", flush=True)


def latency(text: str) -> None:
    nlp = graft.load("en")
    sentences = [sentence.text for sentence in nlp(text[:600_000], stages="tokenize")][:3000]
    times = []
    for sentence in sentences:
        start = time.perf_counter()
        nlp(sentence)
        times.append(1000 * (time.perf_counter() - start))
    for name, part in {"calls 101 to 200": times[100:200], "later calls": times[200:]}.items():
        median, slow = statistics.median(part), statistics.quantiles(part, n=20)[-1]
        print(f"one sentence, {name}: median {median:.2f} ms, 95th percentile {slow:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="gzipped, with blank lines between paragraphs")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--command", default="./graft", help="the command line to compare with")
    options = parser.parse_args()
    text = gzip.decompress(options.text.read_bytes()).decode()
    python, annotate = [sys.executable, "-c"], [options.command, "annotate"]
    # The checkout's launcher may have to build first.
    seconds(annotate)
    compare("first result", {"command": annotate, "Python": [*python, FIRST]}, 3 * options.turns)
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "text.txt")
        Path(file).write_text(text)
        lines = {
            "command": [*annotate, file],
            "`pipe`, a text for each paragraph": [*python, PIPE.format(TEXTS), file],
            "`pipe`, the file": [*python, PIPE.format("Path(sys.argv[1])"), file],
        }
        if importlib.util.find_spec("en_core_web_sm"):
            lines["spaCy, `en_core_web_sm` without NER"] = [*python, SPACY, file]
        compare(f"{len(text.split()):,} words between spaces", lines, options.turns)
    print()
    latency(text)


if __name__ == "__main__":
    main()
