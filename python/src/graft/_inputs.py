"""What a job may be given to read, and how that gets to Java."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from graft._annotation import Sentence, encode
from graft._call import Call, PathName, Progress
from graft._errors import UsageError

Item: TypeAlias = PathName | Mapping[str, Any] | Sentence | Iterable[Sentence]
Source: TypeAlias = Item | Iterable[Item]
"""Files, texts, records, sentences, or `Doc`s and batches of sentences: one, or any number."""


class Reading(TypedDict, total=False):
    """What every job on texts takes. `format` is `--from`, and `threads` defaults to one a core."""

    format: str | None
    encoding: str | None
    text_field: str | None
    id_field: str | None
    threads: int | None
    progress: Progress


_PIECE = 1 << 16
_FILE_NAME = re.compile(r"\S+\.(?:txt|md|pdf|docx?|html?|[ct]sv|jsonl?|conll\w*|gz)", re.IGNORECASE)


def items(source: Source, *, texts: bool) -> Iterator[Any]:
    """The source's items, with a path as a `Path`. A string is a text if `texts`, else a path."""
    if isinstance(source, bytes):
        raise TypeError("Graft reads str, not bytes; decode them, or give the file's path")
    if isinstance(source, str | os.PathLike | Mapping | Sentence):
        source = [source]
    elif hasattr(source, "itertuples"):
        source = _rows(source)
    for item in source:
        if isinstance(item, str) and not texts:
            yield Path(item)
        elif isinstance(item, str | os.PathLike | Mapping | Sentence):
            yield item
        elif _holds_sentences(item):
            yield from item
        else:
            raise TypeError(f"expected a text, a path, a record or a sentence, not {item!r:.60}")


def _holds_sentences(item: Any) -> bool:
    """Whether it is a `Doc`, a batch, or a list of sentences."""
    inside = getattr(item, "sentences", item)
    return isinstance(inside, list) and all(isinstance(each, Sentence) for each in inside)


def _rows(frame: Any) -> list[dict[str, Any]]:
    """A data frame's rows; iterating over it would give the names of its columns."""
    rows: list[dict[str, Any]] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return rows


def text_items(source: Source) -> Iterator[Any]:
    """The items of a job that takes texts. A user's text must never open a file by naming it."""
    if isinstance(source, str) and (_FILE_NAME.fullmatch(source) or _names_file(source)):
        raise UsageError(
            f"{source!r} may be a file or a text; give Path({source!r}) or [{source!r}]"
        )
    return items(source, texts=True)


def _names_file(text: str) -> bool:
    return len(text) < 1000 and bool(re.search(r"[/\\]|\.\w", text)) and os.path.exists(text)


def pool_items(source: Source) -> Iterator[Any]:
    """The items of a job that needs much text, so that a lone string can only be a path."""
    return items(source, texts=not isinstance(source, str))


def start(
    operation: str, options: Reading, known: frozenset[str] = Reading.__optional_keys__
) -> Call:
    if unknown := options.keys() - known:
        raise TypeError(f"{operation}() got an unexpected keyword argument {min(unknown)!r}")
    call = Call(operation, options.get("progress"))
    return call.add(encoding=options.get("encoding"), threads=options.get("threads"))


def add_annotation(call: Call, name: str, source: Source | None, format: str | None = None) -> None:
    if source is not None:
        _add(call, name, items(source, texts=False), format)


def add_text(call: Call, name: str, given: Iterator[Any], options: Reading) -> None:
    first, given = _peek(given)
    format = options.get("format")
    if isinstance(first, str) or (isinstance(first, Mapping) and "propositions" not in first):
        if format is not None:
            raise UsageError("format applies only to files")
        # Or a field of metadata called "words" would make a record pass for a sentence.
        format = "records"
    if not isinstance(first, str):
        call.add(**{f"{name}.{key}": options.get(key) for key in ("text_field", "id_field")})
    _add(call, name, given, format)


def _add(call: Call, name: str, given: Iterator[Any], format: str | None) -> None:
    """Gives a call files by their names, and anything else as a stream of JSON Lines."""
    first, given = _peek(given)
    call.add(**{f"{name}.format": format})
    if isinstance(first, os.PathLike):
        for path in given:
            if not isinstance(path, os.PathLike):
                raise TypeError(f"{name} mixes files with other input")
            call.add_path(f"{name}.file", path)
    else:
        call.add(**{f"{name}.stream": name})
        call.add_stream(name, _pieces(_line(item, name) for item in given))


def _peek(given: Iterator[Any]) -> tuple[Any, Iterator[Any]]:
    first = next(given, None)
    return first, given if first is None else chain([first], given)


def _line(item: Any, name: str) -> bytes:
    if isinstance(item, Sentence):
        return encode(item)
    if isinstance(item, os.PathLike):
        raise TypeError(f"{name} mixes files with other input")
    record = {"text": item} if isinstance(item, str) else dict(item)
    return json.dumps(record, default=_plain).encode() + b"\n"


def _plain(value: Any) -> Any:
    """NumPy's numbers as numbers, and a date or the like as its text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    piece = bytearray()
    for line in lines:
        piece += line
        if len(piece) >= _PIECE:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
