"""The jobs that need no model, and the results of all jobs."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from graft import _inputs
from graft._annotation import Doc, Sentence, Word, decode, draw, render
from graft._call import Call, PathName, Progress
from graft._inputs import Source


@dataclass(slots=True)
class Batch:
    """What to correct next, the best first, out of a `pool` of so many sentences."""

    sentences: list[Sentence] = field(repr=False)
    pool: int
    dropped: dict[str, int]
    """How many sentences were not considered, by cause."""
    _origins: list[str] = field(default_factory=list, repr=False, compare=False)

    def save(self, path: PathName, *, to: str | None = None, force: bool = False) -> None:
        """Writes the batch as `graft select -o` does, so never over corrections unless forced."""
        _write(Call("convert", to=to, force=force, batch=True, origin=self._origins), self, path)

    def render(self, to: str = "conllu") -> str:
        return render(self.sentences, to)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: int) -> Sentence:
        return self.sentences[index]

    def _repr_svg_(self) -> str | None:
        return draw(self.sentences)


@dataclass(slots=True)
class Match:
    """One way in which a sentence fits a pattern, with the word of each named node."""

    sentence: Sentence
    words: dict[str, Word]

    def __getitem__(self, node: str) -> Word:
        return self.words[node]


class Scores(dict[str, Any]):
    """What `graft eval --json` prints, as in `scores["metrics"]["UPOS"]["f1"]`, in percent."""

    @property
    def las(self) -> float | None:
        """The labelled attachment score, if there are gold trees."""
        return self._f1("metrics", "LAS")

    @property
    def semantic_f1(self) -> float | None:
        """The labelled F1 of senses and roles, or for gold spans that of exact spans."""
        return self._f1("semantic", "Spans" if self.get("scorer") == "spans" else "Labelled")

    def _f1(self, section: str, measure: str) -> float | None:
        f1: float | None = self.get(section, {}).get(measure, {}).get("f1")
        return f1


def read(
    files: Source, *, format: str | None = None, encoding: str | None = None
) -> list[Sentence]:
    """The sentences of annotated or tokenized files, as they are."""
    call = Call("convert", to="jsonl", encoding=encoding)
    _inputs.add_annotation(call, "data", files, format)
    return decode(call.result())


def write(
    sentences: Source,
    path: PathName,
    *,
    to: str | None = None,
    checked: bool = False,
    force: bool = False,
) -> None:
    """Writes sentences as `graft convert` does, in the format of `to` or of the file's name."""
    _write(Call("convert", to=to, checked=checked, force=force), sentences, path)


def _write(call: Call, sentences: Source, path: PathName) -> None:
    _inputs.add_annotation(call, "data", sentences)
    call.add(origin=call.files).add_path("output", path, read=False).result()


def evaluate(
    gold: Source,
    system: Source,
    *,
    against: Source | None = None,
    scorer: str | None = None,
    checked: bool = False,
    remembered: bool = False,
    samples: int = 10_000,
    seed: int = 1,
    format: str | None = None,
    encoding: str | None = None,
) -> Scores:
    """Scores a system as `graft eval` does. `format` is that of the gold file."""
    call = Call(
        "evaluate",
        scorer=scorer,
        checked=checked,
        remembered=remembered,
        samples=samples,
        seed=seed,
        encoding=encoding,
    )
    _inputs.add_annotation(call, "gold", gold, format)
    _inputs.add_annotation(call, "system", system)
    _inputs.add_annotation(call, "against", against)
    return Scores(msgspec.json.decode(call.result()))


def search(
    pattern: str,
    annotation: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    progress: Progress = None,
) -> list[Match]:
    """The matches of a pattern in Grew's syntax. For text, use a model's `search`."""
    call = Call("search", progress, pattern=pattern, encoding=encoding)
    _inputs.add_annotation(call, "data", annotation, format)
    return matches(call)


def documents(parts: Iterator[list[bytes]]) -> Iterator[Doc]:
    """Deals the stream of sentences out to the documents, which come with their counts."""
    sentences: deque[Sentence] = deque()
    ended: deque[tuple[int, Doc]] = deque()
    rest = b""
    for first, *fields in parts:
        if fields:
            id, text, *about = (field.decode() for field in fields)
            metadata = dict(zip(about[::2], about[1::2], strict=True))
            ended.append((int(first), Doc(text, [], id, metadata)))
        else:
            lines, _, rest = (rest + first).rpartition(b"\n")
            sentences += decode(lines)
        while ended and ended[0][0] <= len(sentences):
            count, doc = ended.popleft()
            doc.sentences = [sentences.popleft() for _ in range(count)]
            yield doc


def matches(call: Call) -> list[Match]:
    found: list[Match] = []
    for line, *nodes in call.parts():
        sentence = decode(line)[0] if line else found[-1].sentence
        ids = (node.decode().split(" ", 1) for node in nodes)
        found.append(Match(sentence, {name: sentence.word(int(id)) for id, name in ids}))
    return call.whole(found)
