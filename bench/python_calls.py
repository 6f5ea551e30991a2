"""The sweep's worker for the Python package. It does what each line of its input says."""

import functools
import sys
from pathlib import Path

import graft

load = functools.cache(graft.load)


def run(command: str, *words: str) -> None:
    options = dict(word[2:].partition("=")[::2] for word in words if word.startswith("--"))
    files = [Path(word) for word in words if not word.startswith(("--", "pattern{"))]
    nlp, stages = load(options.get("model", "en")), options.get("stages")
    match command:
        case "annotate":
            nlp.annotate(
                files, stages=stages, keep="keep" in options, confidence="confidence" in options
            )
        case "extract":
            nlp.extract(files)
        case "search":
            graft.search(words[0], files)
        case "select":
            nlp.select(files, words=int(options["words"])).save(options["output"])
        case "adapt":
            nlp.adapt(files, stages=stages).save(options["output"])
        case "train":
            graft.train(files, stages=stages).save(options["output"])
        case "eval":
            graft.evaluate(files[0], files[1])
        case _:
            raise ValueError(f"the sweep has no {command} in Python")


if __name__ == "__main__":
    load("en")
    print("ready", flush=True)
    for line in sys.stdin:
        run(*line.rstrip("\n").split("\t"))
        print("done", flush=True)
