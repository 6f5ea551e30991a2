"""Trees and semantic roles for a text domain of your own.

>>> nlp = graft.load("en")
>>> doc = nlp("The court denied the motion.")
>>> [(a.role, a.text) for a in doc.sentences[0].propositions[0].arguments]
[('ARG0', 'The court'), ('ARG1', 'the motion')]
"""

from graft._annotation import (
    Argument,
    Doc,
    EmptyNode,
    Mark,
    MultiwordToken,
    Proposition,
    Sentence,
    Word,
)
from graft._errors import DataError, GraftError, JavaError, ModelError, SkippedError, UsageError
from graft._jobs import Batch, Match, Scores, evaluate, read, search, write
from graft._model import Model, load, train

__version__ = "0.2.0"

__all__ = [
    "Argument",
    "Batch",
    "DataError",
    "Doc",
    "EmptyNode",
    "GraftError",
    "JavaError",
    "Mark",
    "Match",
    "Model",
    "ModelError",
    "MultiwordToken",
    "Proposition",
    "Scores",
    "Sentence",
    "SkippedError",
    "UsageError",
    "Word",
    "evaluate",
    "load",
    "read",
    "search",
    "train",
    "write",
]
