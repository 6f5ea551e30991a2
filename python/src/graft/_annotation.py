"""Annotation as plain objects, whose fields are the keys of Graft's JSON Lines.

Words are named by their ids, which start at 1. An unknown value is None. Structs are made three
times as fast as dataclasses, and as they form no cycles, the garbage collector can pass them over.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from graft._call import Call

if TYPE_CHECKING:
    import spacy

_MOST_DRAWN = 20


class Word(Struct, kw_only=True, gc=False):
    """A word with CoNLL-U's columns. `head` is 0 for the root."""

    id: int
    form: str
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    head: int | None = None
    deprel: str | None = None
    deps: str | None = None
    misc: str | None = None
    start: int = 0
    end: int = 0
    confidence: float | None = None


class MultiwordToken(Struct, kw_only=True, gc=False):
    """A token of several words, such as "don't"."""

    first: int
    last: int
    form: str
    feats: str | None = None
    misc: str | None = None
    start: int = 0
    end: int = 0


class EmptyNode(Struct, kw_only=True, gc=False):
    """A node of the enhanced graph, which follows the word `after`."""

    after: int
    form: str | None = None
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    deprel: str | None = None
    deps: str | None = None
    misc: str | None = None


class Argument(Struct, kw_only=True, gc=False):
    """A role such as "ARG0", its head word, and the first and last word of its phrase."""

    role: str
    text: str = ""
    meaning: str | None = None
    head: int
    span: tuple[int, int] | None = None
    start: int = 0
    end: int = 0
    confidence: float | None = None


class Mark(Struct, kw_only=True, gc=False):
    """A word of the predicate itself, with the role "V" or "C-V"."""

    role: str
    head: int
    confidence: float | None = None


class Proposition(Struct, kw_only=True, gc=False):
    """A predicate with its sense, such as "deny.01", and its arguments."""

    predicate: int
    text: str = ""
    start: int = 0
    end: int = 0
    roleset: str | None = None
    meaning: str | None = None
    arguments: list[Argument] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class _Unannotated(list[Proposition]):
    """No propositions because nobody has looked, which training must not take for none."""


class Sentence(Struct, kw_only=True, gc=False):
    """`offsets` says what `start` and `end` count in: the "source" text, or this "sentence"."""

    id: str | None = None
    document: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)
    page: int | None = None
    text: str
    offsets: str = "sentence"
    start: int = 0
    end: int = 0
    words: list[Word]
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    empty_nodes: list[EmptyNode] = field(default_factory=list)
    propositions: list[Proposition] = field(default_factory=_Unannotated)
    confidence: dict[str, float] | None = None
    comments: list[str] = field(default_factory=list)

    @property
    def has_roles(self) -> bool:
        """Whether it was annotated for roles, even if it has no predicate."""
        return bool(self.propositions) or not isinstance(self.propositions, _Unannotated)

    def word(self, id: int) -> Word:
        """The word with this id, such as a `head` or a `predicate`."""
        if id < 1:
            raise IndexError("words' ids start at 1; a head of 0 marks the root")
        return self.words[id - 1]

    def render(self, to: str = "conllu") -> str:
        """The sentence in a format of `--to`, such as "conllu", "pretty" or "svg"."""
        return render([self], to)

    def __repr__(self) -> str:
        return f"<Sentence {self.text!r}>"

    def _repr_svg_(self) -> str:
        return self.render("svg")


class Doc(Struct):
    """A text and its sentences. `text[x.start:x.end]` is any word, predicate or argument `x`.

    Input that was already tokenized has no text but that of its sentences.
    """

    text: str
    sentences: list[Sentence]
    id: Any = None
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    @property
    def propositions(self) -> list[Proposition]:
        return [each for sentence in self.sentences for each in sentence.propositions]

    def render(self, to: str = "conllu") -> str:
        """The sentences in a format of `--to`, such as "conllu", "pretty" or "svg"."""
        return render(self.sentences, to)

    def to_spacy(self, vocab: spacy.vocab.Vocab | None = None) -> spacy.tokens.Doc:
        """A spaCy `Doc` of the same text, with Graft's tokens, tags, trees and roles."""
        from graft._spacy import convert

        return convert(self, vocab)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __repr__(self) -> str:
        start = self.text if len(self.text) <= 60 else self.text[:59] + "…"
        return f"<Doc {start!r}>"

    def _repr_svg_(self) -> str | None:
        return draw(self.sentences)


decode = msgspec.json.Decoder(Sentence).decode_lines


def encode(sentence: Sentence) -> bytes:
    known: Any = sentence.propositions if sentence.has_roles else None
    about: Any = sentence.metadata or None
    return msgspec.json.encode(replace(sentence, propositions=known, metadata=about)) + b"\n"


def render(sentences: Iterable[Sentence], to: str) -> str:
    call = Call("convert", to=to, **{"data.stream": "sentences.jsonl"})
    return call.add_stream("data", [b"".join(map(encode, sentences))]).result().decode()


def draw(sentences: list[Sentence]) -> str | None:
    """The first sentences, as many as a notebook's cell can bear."""
    return render(sentences[:_MOST_DRAWN], "svg") if sentences else None
