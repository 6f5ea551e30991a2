"""Prints the words and roles that the conllu package or Udapi finds in a file."""

import sys

import conllu
from udapi.core.document import Document


def with_conllu(path):
    with open(path, encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            for word in sentence.filter(id=lambda number: isinstance(number, int)):
                misc = word["misc"] or {}
                yield word["form"], word["head"], misc.get("Roleset", ""), misc.get("Roles", "")


def with_udapi(path):
    for word in Document(path).nodes:
        yield word.form, word.parent.ord, word.misc["Roleset"], word.misc["Roles"]


if __name__ == "__main__":
    read = {"conllu": with_conllu, "udapi": with_udapi}[sys.argv[1]]
    for row in read(sys.argv[2]):
        print(*row, sep="\t")
