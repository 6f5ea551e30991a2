// What the labels of Universal Dependencies stand for. Other labels go without.

/** @type {Map<string, string>} */
const MEANINGS = new Map(
  Object.entries({
    acl: "clause modifying a noun",
    "acl:relcl": "relative clause",
    advcl: "adverbial clause",
    advmod: "adverbial modifier",
    amod: "adjectival modifier",
    appos: "apposition",
    aux: "auxiliary",
    "aux:pass": "passive auxiliary",
    case: "preposition or case marker",
    cc: "coordinating conjunction",
    ccomp: "clause as complement",
    clf: "classifier",
    compound: "part of a compound",
    "compound:prt": "verb particle",
    conj: "later conjunct",
    cop: "copula",
    csubj: "clause as subject",
    dep: "unspecified",
    det: "determiner",
    discourse: "interjection or filler",
    dislocated: "dislocated element",
    expl: "dummy or reflexive pronoun",
    fixed: "part of a fixed expression",
    flat: "part of a name or date",
    goeswith: "part of a broken word",
    iobj: "indirect object",
    list: "item of a list",
    mark: "subordinating word",
    nmod: "nominal modifying a noun",
    "nmod:poss": "possessor",
    nsubj: "subject",
    "nsubj:pass": "passive subject",
    nummod: "number modifying a noun",
    obj: "direct object",
    obl: "oblique nominal",
    orphan: "remnant of an ellipsis",
    parataxis: "loosely joined clause",
    punct: "punctuation",
    reparandum: "repaired slip",
    vocative: "person addressed",
    xcomp: "complement without its own subject",
    ADJ: "adjective",
    ADP: "preposition or postposition",
    ADV: "adverb",
    AUX: "auxiliary",
    CCONJ: "coordinating conjunction",
    DET: "determiner",
    INTJ: "interjection",
    NOUN: "common noun",
    NUM: "numeral",
    PART: "particle",
    PRON: "pronoun",
    PROPN: "proper noun",
    PUNCT: "punctuation",
    SCONJ: "subordinating conjunction",
    SYM: "symbol",
    VERB: "verb",
    X: "other",
  }),
);

/**
 * A subtype without a meaning of its own has its relation's.
 * @type {(kind: string, label: string) => string}
 */
export const meaningOf = (kind, label) =>
  kind === "deprel" || kind === "upos"
    ? (MEANINGS.get(label) ?? MEANINGS.get(label.split(":")[0]) ?? "")
    : "";
