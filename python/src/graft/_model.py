"""A model, and the jobs that run it or make a new one."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from graft import _inputs, _jobs
from graft._annotation import Doc, Sentence, decode
from graft._call import Call, PathName, Progress
from graft._inputs import Reading, Source
from graft._jobs import Batch, Match, Scores

if TYPE_CHECKING:
    from typing_extensions import Unpack

Names: TypeAlias = str | Iterable[str] | None

# Starting threads costs more than they save on a text that fills one batch.
_ONE_BATCH = 25_000

_decode_rows = msgspec.json.Decoder(dict[str, Any]).decode_lines


class LearnOptions(Reading, total=False):
    """What `train`, `adapt` and `distill` all take. `settings` is `--set`."""

    stages: Names
    settings: Mapping[str, float]
    checked: bool
    frames: PathName | None
    terms: PathName | None
    licence: str | None
    seed: int


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """A model from `load` or `train`. It is immutable, safe to share between threads, and pickles.

    Methods give the results of the commands that they are named after, and take their options as
    keywords.
    """

    name: str
    _content: bytes | None
    """The model's file, unless it is bundled. Any process can load the model from this."""
    _encoder: str | None
    _origins: tuple[str, ...]
    """The files that it came from, whose words it reveals."""
    _key: str = field(default_factory=lambda: os.urandom(16).hex())

    @property
    def stages(self) -> list[str]:
        """Those of "tokenize", "tag", "parse" and "srl" that it has."""
        call = self._call("load")
        call.result()
        return call.ending

    def __call__(self, text: str, *, stages: Names = None, confidence: bool = False) -> Doc:
        """Annotates a text."""
        if not isinstance(text, str):
            raise TypeError(f"expected a str, not {type(text).__name__}; pipe takes other input")
        call = self._call(
            "annotate",
            None,
            stages=_names(stages),
            confidence=confidence,
            threads=1 if len(text) < _ONE_BATCH else None,
            # Graft's offsets leave out a byte order mark, but a string's indices count it.
            **{"data.text": " " + text[1:] if text.startswith("\ufeff") else text},
        )
        return Doc(text, decode(call.result()))

    def pipe(
        self,
        data: Source,
        *,
        stages: Names = None,
        confidence: bool = False,
        **options: Unpack[Reading],
    ) -> Iterator[Doc]:
        """Streams texts, records, files or folders, and yields a `Doc` for each document."""
        call = self._job("pipe", options).add(stages=_names(stages), confidence=confidence)
        waiting: deque[Mapping[str, Any]] = deque()

        def noted(item: Any) -> Any:
            if isinstance(item, str | Mapping):
                waiting.append({} if isinstance(item, str) else dict(item))
            return item

        _inputs.add_text(call, "data", map(noted, _inputs.text_items(data)), options)
        with closing(call.parts()) as parts:
            for doc in _jobs.documents(parts):
                yield _as_given(doc, waiting.popleft(), options) if waiting else doc
        call.whole(None)

    def annotate(
        self,
        data: Source,
        *,
        stages: Names = None,
        keep: bool = False,
        given_predicates: bool = False,
        confidence: bool = False,
        **options: Unpack[Reading],
    ) -> list[Sentence]:
        """Annotates sentences, files or texts into one list."""
        call = self._job("annotate", options).add(
            stages=_names(stages),
            keep=keep,
            given_predicates=given_predicates,
            confidence=confidence,
        )
        _inputs.add_text(call, "data", _inputs.text_items(data), options)
        return call.whole(decode(call.result()))

    def extract(
        self,
        data: Source,
        *,
        predicate: Names = None,
        modal: Names = None,
        negated: bool | None = None,
        min_confidence: float | None = None,
        split: bool = False,
        all: bool = False,
        arguments: bool = False,
        **options: Unpack[Reading],
    ) -> list[dict[str, Any]]:
        """Who does what to whom, as rows for `pandas.DataFrame`.

        `arguments` adds a column that lists every role with its offsets.
        """
        call = self._job("extract", options).add(
            predicate=_names(predicate),
            modal=_names(modal),
            negated=negated,
            min_confidence=None if min_confidence is None else float(min_confidence),
            split=split,
            all=all,
        )
        _inputs.add_text(call, "data", _inputs.text_items(data), options)
        rows = _decode_rows(call.result())
        for row in [] if arguments else rows:
            del row["arguments"]
        return call.whole(rows)

    def search(
        self,
        pattern: str,
        data: Source,
        **options: Unpack[Reading],
    ) -> list[Match]:
        """The matches of a pattern in Grew's syntax, after annotating what needs it."""
        call = self._job("search", options).add(pattern=pattern)
        _inputs.add_text(call, "data", _inputs.text_items(data), options)
        return _jobs.matches(call)

    def select(
        self,
        pool: Source,
        *,
        sentences: int | None = None,
        words: int | None = None,
        arcs: int | None = None,
        partial: bool = False,
        task: str | None = None,
        strategy: str | None = None,
        committee: Iterable[Model] = (),
        exclude: Source | None = None,
        where: str | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        filter: bool = True,
        cache: PathName | None = None,
        stages: Names = None,
        seed: int | None = None,
        **options: Unpack[Reading],
    ) -> Batch:
        """Chooses what to correct next, within a budget of `sentences`, `words` or `arcs`.

        `task` is `--for`. `cache` is a folder for an encoder's vectors, which reveal the text.
        """
        call = self._job("select", options).add(
            sentences=sentences,
            words=words,
            arcs=arcs,
            partial=partial,
            task=task,
            strategy=strategy,
            where=where,
            min_length=min_length,
            max_length=max_length,
            filter=filter,
            stages=_names(stages),
            seed=seed,
        )
        for number, other in enumerate(committee):
            other._join(call.add(committee=f"member{number}"), f"member{number}")
        call.add_path("cache", cache, read=False)
        _inputs.add_text(call, "data", _inputs.pool_items(pool), options)
        _inputs.add_annotation(call, "exclude", exclude)
        chosen = decode(call.result())
        size, *causes = call.ending
        dropped = dict(zip(causes[::2], map(int, causes[1::2]), strict=True))
        return call.whole(Batch(chosen, int(size), dropped, [*self._origins, *call.files]))

    def adapt(
        self,
        data: Source = (),
        *,
        dev: Source | None = None,
        source: Source | None = None,
        raw: Source | None = None,
        rules: PathName | None = None,
        method: str | None = None,
        score: bool = False,
        **options: Unpack[LearnOptions],
    ) -> Model:
        """A new model, adapted to files, sentences or dicts of span annotation.

        `score` logs the scores before and after, which takes a trial run unless there is `dev`.
        """
        call = self._join(_learning("adapt", options).add(method=method, score=score))
        for name, annotation in {"data": data, "dev": dev, "source": source}.items():
            _inputs.add_annotation(call, name, annotation, options.get("format"))
        call.add_path("rules", rules)
        if raw is not None:
            _inputs.add_text(call, "raw", _inputs.pool_items(raw), options | {"format": None})
        return _learnt(call, f"adapted from {self.name}", self._encoder, self._origins)

    def distill(
        self,
        text: Source,
        *,
        gold: Source | None = None,
        dev: Source | None = None,
        words: int | None = None,
        variants: int | None = None,
        fresh: bool = False,
        **options: Unpack[LearnOptions],
    ) -> Model:
        """A new, fast model, trained on this one's annotation of the text."""
        call = _learning("distill", options).add(words=words, variants=variants, fresh=fresh)
        _inputs.add_text(call, "data", _inputs.pool_items(text), options)
        _inputs.add_annotation(call, "gold", gold)
        _inputs.add_annotation(call, "dev", dev)
        return _learnt(self._join(call), f"distilled from {self.name}", None, self._origins)

    def evaluate(self, gold: Source, *, checked: bool = False, remembered: bool = False) -> Scores:
        """Annotates the gold data's words, and scores the result."""
        given = list(_inputs.items(gold, texts=False))
        return _jobs.evaluate(given, self.annotate(given), checked=checked, remembered=remembered)

    def save(self, path: PathName, *, force: bool = False) -> None:
        """Writes the model's file whole or not at all, and no more readable than its data.

        Without `force` it replaces only a model.
        """
        call = self._call("save", force=force, origin=self._origins)
        call.add_path("output", path, read=False).result()

    def __repr__(self) -> str:
        return f"<graft.Model {self.name}>"

    def _call(self, operation: str, progress: Progress = False, /, **arguments: object) -> Call:
        return self._join(Call(operation, progress, **arguments))

    def _job(self, operation: str, options: Reading) -> Call:
        return self._join(_inputs.start(operation, options))

    def _join(self, call: Call, argument: str = "model") -> Call:
        """Java asks for the content only if it does not have the model loaded."""
        held = self._content is not None
        about = {"key": self._key, "name": self.name, "held": held, "encoder": self._encoder}
        call.add(**{f"{argument}.{name}": value for name, value in about.items()})
        return call.add_stream(argument, [self._content or b""])


def load(name_or_path: PathName = "en", *, encoder: PathName | None = None) -> Model:
    """Loads a model file, or a bundled model: "en", "en-large" or "en-xl".

    The first use of "en-xl" downloads its encoder from huggingface.co.

    `encoder` is the pretrained encoder that the model was trained with, if not the default.
    """
    name = os.fspath(name_or_path)
    model = Model(name, None, _encoder(encoder), (), _key=f"{name} {_encoder(encoder)}")
    # Java has the message for a file that cannot be read.
    with suppress(OSError):
        model = Model(name, Path(name).read_bytes(), model._encoder, (os.path.abspath(name),))
    model._call("load").add_path("model.file", name).result()
    return model


def train(
    data: Source,
    *,
    dev: Source | None = None,
    profile: str | None = None,
    encoder: PathName | None = None,
    **options: Unpack[LearnOptions],
) -> Model:
    """Trains a model from nothing, with the stages that the data has labels for."""
    call = _learning("train", options).add(profile=profile, encoder=_encoder(encoder))
    _inputs.add_annotation(call, "data", data, options.get("format"))
    _inputs.add_annotation(call, "dev", dev, options.get("format"))
    return _learnt(call, "trained", _encoder(encoder), ())


def _as_given(doc: Doc, record: Mapping[str, Any], options: Reading) -> Doc:
    """Java has a record's id and metadata as strings, and the caller's own values are better."""
    id = record.get(options.get("id_field") or "id")
    doc.id = doc.id if id is None else id
    doc.metadata = {name: record.get(name, value) for name, value in doc.metadata.items()}
    return doc


def _learning(operation: str, options: LearnOptions) -> Call:
    settings = options.get("settings", {})
    call = _inputs.start(operation, options, LearnOptions.__optional_keys__).add(
        stages=_names(options.get("stages")),
        setting=settings.keys(),
        value=map(float, settings.values()),
        **{name: options.get(name) for name in ("checked", "seed", "licence")},
    )
    return call.add_path("frames", options.get("frames")).add_path("terms", options.get("terms"))


def _learnt(call: Call, name: str, encoder: str | None, origins: tuple[str, ...]) -> Model:
    return call.whole(Model(name, call.result(), encoder, (*origins, *call.files)))


def _encoder(folder: PathName | None) -> str | None:
    if folder is None:
        return None
    return os.path.abspath(folder) if os.path.exists(folder) else os.fspath(folder)


def _names(names: Names) -> Iterable[str] | None:
    return names.split(",") if isinstance(names, str) else names
