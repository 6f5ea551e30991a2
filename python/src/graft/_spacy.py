"""Graft's annotation in spaCy's `Doc`. spaCy imports this module by its entry point."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice, pairwise
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.parts_of_speech import IDS  # type: ignore[import-not-found]
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from graft import _annotation
from graft._annotation import Sentence, Word
from graft._errors import UsageError
from graft._model import Model, load

_KEY = "graft"


@dataclass(frozen=True)
class Proposition:
    """A predicate, and a span for each argument, whose `label_` is the role."""

    predicate: Token
    roleset: str | None
    meaning: str | None
    arguments: list[Span]


def _propositions(doc: Doc, start: int, end: int) -> list[Proposition]:
    """Those whose predicate starts in this range of characters."""
    stored = doc.user_data.get(_KEY, ())
    first, last = (bisect_left(stored, at, key=lambda each: each[0]) for at in (start, end))
    return [
        Proposition(_span(doc, *place)[0], roleset, meaning, [_span(doc, *a) for a in arguments])
        for *place, roleset, meaning, arguments in stored[first:last]
    ]


def _span(doc: Doc, start: int, end: int, role: str = "") -> Span:
    span = doc.char_span(start, end, label=role, alignment_mode="expand")
    assert span is not None
    return span


Doc.set_extension("propositions", getter=lambda d: _propositions(d, 0, len(d.text)), force=True)
Span.set_extension(
    "propositions", getter=lambda s: _propositions(s.doc, s.start_char, s.end_char), force=True
)


def _store(doc: Doc, sentences: Iterable[Sentence]) -> None:
    """Characters, unlike tokens, survive merging; and lists, unlike spans, serialize."""
    found = [each for sentence in sentences for each in sentence.propositions]
    doc.user_data[_KEY] = [
        (p.start, p.end, p.roleset, p.meaning, [(a.start, a.end, a.role) for a in p.arguments])
        for p in found
    ]
    doc.spans["roles"] = [_span(doc, a.start, a.end, a.role) for p in found for a in p.arguments]


def convert(source: _annotation.Doc, vocab: Vocab | None) -> Doc:
    if source.sentences and not source.text:
        raise UsageError("to_spacy needs a document of raw text, and this one came tokenized")
    rows: list[dict[str, Any]] = []
    text, at = source.text, 0

    def skip_to(end: int) -> None:
        """spaCy keeps one space with the token before it, and needs a token for anything else."""
        gap = text[at:end]
        if rows and gap.startswith(" "):
            rows[-1]["spaces"], gap = True, gap[1:]
        if gap:
            pos = "SPACE" if gap.isspace() else "X"
            head = len(rows) - 1 if rows else None
            rows.append({"words": gap, "pos": pos, "lemmas": gap, "deps": "dep", "heads": head})

    for sentence in source.sentences:
        first, places, tokens = None, {}, _tokens(sentence)
        for word, ids in tokens:
            skip_to(word.start)
            first = len(rows) if first is None else first
            places.update(dict.fromkeys(ids, len(rows)))
            rows.append(
                {
                    "words": text[word.start : word.end],
                    "lemmas": word.lemma,
                    "pos": word.upos if word.upos in IDS else None,
                    "tags": word.xpos,
                    "morphs": word.feats,
                    "deps": "ROOT" if word.head == 0 else word.deprel,
                    "sent_starts": len(rows) == first and bool(at),
                }
            )
            at = word.end
        for word, _ in tokens:
            rows[places[word.id]]["heads"] = places[word.head or word.id]
    skip_to(len(text))
    doc = _assemble(
        rows,
        _any_language() if vocab is None else vocab,
        parsed=all(w.head is not None for w in source.words),
    )
    _store(doc, source.sentences)
    return doc


@cache
def _any_language() -> Vocab:
    return spacy.blank("xx").vocab


def _assemble(rows: list[dict[str, Any]], vocab: Vocab, *, parsed: bool) -> Doc:
    columns: dict[str, Any] = {
        name: [row.get(name) or "" for row in rows]
        for name in ("words", "lemmas", "pos", "tags", "morphs")
    }
    if parsed and rows:
        # Blanks before the first word belong to its sentence.
        rows[0]["heads"] = min(1, len(rows) - 1) if rows[0]["heads"] is None else rows[0]["heads"]
        columns |= {name: [row[name] for row in rows] for name in ("heads", "deps")}
    else:
        columns["sent_starts"] = [i == 0 or bool(r.get("sent_starts")) for i, r in enumerate(rows)]
    return Doc(vocab, spaces=[bool(row.get("spaces")) for row in rows], **columns)


def _tokens(sentence: Sentence) -> list[tuple[Word, list[int]]]:
    """Words that share their letters, as in "della", are one token with the top word's labels."""
    groups = [list(words) for _, words in groupby(sentence.words, lambda word: word.start)]
    return [
        (min(g, key=lambda w: _depth(sentence, w)) if g[1:] else g[0], [w.id for w in g])
        for g in groups
    ]


def _depth(sentence: Sentence, word: Word) -> int:
    depth = 0
    while word.head and depth < len(sentence.words):
        word, depth = sentence.word(word.head), depth + 1
    return depth


class RoleLabeller:
    """Adds roles to a `Doc`, and leaves its tokens, tags, tree and sentences as they are.

    Graft tags and parses the tokens for itself, since its roles depend on its own conventions.
    """

    def __init__(self, model: str) -> None:
        self._name = model
        self._model: Model | None = None

    @property
    def model(self) -> Model:
        # A saved pipeline is first built from its configuration, whose path may be long gone.
        self._model = self._model or load(self._name)
        return self._model

    @model.setter
    def model(self, model: Model) -> None:
        self._model = model

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        rest = iter(docs)
        while batch := list(islice(rest, batch_size)):
            given = [self._sentences(doc) for doc in batch]
            labelled = iter(self.model.annotate(given, progress=False))
            for doc, sentences in zip(batch, given, strict=True):
                _store(doc, islice(labelled, len(sentences)))
                yield doc

    def _sentences(self, doc: Doc) -> list[Sentence]:
        if doc.has_annotation("SENT_START"):
            starts = [sentence.start for sentence in doc.sents]
        else:
            offsets = [token.idx for token in doc]
            found = self.model(doc.text, stages="tokenize").sentences
            starts = [0, *(bisect_left(offsets, sentence.start) for sentence in found[1:])]
        runs = ([t for t in doc[a:b] if not t.is_space] for a, b in pairwise([*starts, len(doc)]))
        return [_sentence(tokens) for tokens in runs if tokens]

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Keeps the model with the pipeline, unless it is a bundled one."""
        if self.model._content is not None:
            Path(path).mkdir(exist_ok=True)
            self.model.save(Path(path, "model.graft"))

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "RoleLabeller":
        if Path(path, "model.graft").exists():
            self.model = load(Path(path, "model.graft"))
        return self


def _sentence(tokens: list[Token]) -> Sentence:
    words = [
        Word(id=id, form=" ".join(token.text.split()), start=token.idx, end=token.idx + len(token))
        for id, token in enumerate(tokens, 1)
    ]
    for word, following in pairwise(words):
        word.misc = "SpaceAfter=No" if word.end == following.start else None
    text = "".join(word.form + ("" if word.misc else " ") for word in words).rstrip()
    return Sentence(text=text, offsets="source", words=words)


@Language.factory(
    "graft", default_config={"model": "en"}, assigns=["doc._.propositions", "doc.spans"]
)
def make_component(nlp: Language, name: str, model: str) -> RoleLabeller:
    return RoleLabeller(model)
