import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import graft

TEXT = "  The court denied the motion.\n\nWe don't  appeal it. "


def roles(doc):
    return [
        (p.roleset, p.predicate.text, [(a.label_, a.text) for a in p.arguments])
        for p in doc._.propositions
    ]


@pytest.fixture
def pipeline():
    if not spacy.util.get_package_version("graft-nlp"):
        pytest.skip("the entry point exists only in an installed package")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("graft")
    return pipeline


def test_to_spacy_keeps_the_text_tree_and_roles(nlp):
    source = nlp(TEXT)
    doc = source.to_spacy()
    assert doc.text == TEXT
    assert [sentence.text.strip() for sentence in doc.sents] == TEXT.strip().split("\n\n")
    assert [(t.idx, t.lemma_, t.pos_, t.head.idx) for t in doc if not t.is_space] == [
        (w.start, w.lemma, w.upos, s.word(w.head or w.id).start) for s in source for w in s.words
    ]
    assert roles(doc)[0] == ("deny.01", "denied", [("ARG0", "The court"), ("ARG1", "the motion")])
    assert roles(list(doc.sents)[1]) == roles(doc)[1:] != []


@pytest.mark.parametrize("text", ["", " ", "A. B"])
@pytest.mark.parametrize("stages", [None, "tokenize"])
def test_to_spacy_of_little(nlp, text, stages):
    assert nlp(text, stages=stages).to_spacy().text == text


def test_a_token_that_its_words_do_not_spell_stays_one():
    words = [
        graft.Word(id=1, form="di", upos="ADP", head=3, deprel="case", start=0, end=5),
        graft.Word(id=2, form="la", upos="DET", head=3, deprel="det", start=0, end=5),
        graft.Word(id=3, form="casa", upos="NOUN", head=0, deprel="root", start=6, end=10),
    ]
    doc = graft.Doc("della casa", [graft.Sentence(text="della casa", words=words)]).to_spacy()
    assert [(t.text, t.dep_, t.head.i) for t in doc] == [("della", "case", 1), ("casa", "ROOT", 1)]


def test_the_component_finds_sentences_where_the_pipeline_has_none(pipeline, nlp):
    docs = list(pipeline.pipe(["", TEXT, " ", "Banks lend money."]))
    assert roles(docs[1]) == roles(nlp(TEXT).to_spacy())
    assert [len(doc._.propositions) for doc in docs[::2]] == [0, 0]
    assert [span.label_ for span in docs[3].spans["roles"]] == ["ARG0", "ARG1"]


def test_the_component_respects_tokens_and_trees(pipeline):
    words = ["The Supreme Court", "denied", "the", "mo", "tion", "."]
    spaces = [True, True, True, False, False, False]
    deps = ["nsubj", "ROOT", "det", "dep", "dobj", "punct"]
    doc = pipeline(Doc(pipeline.vocab, words, spaces, heads=[1, 1, 4, 4, 1, 1], deps=deps))
    assert ([t.text for t in doc], [t.dep_ for t in doc]) == (words, deps)
    agent, thing = doc._.propositions[0].arguments
    assert [(a.start, a.end) for a in (agent, thing)] == [(0, 1), (2, 5)]


def test_roles_survive_storage_and_merging(pipeline):
    doc = pipeline(TEXT)
    expected = roles(doc)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert roles(next(DocBin().from_bytes(stored).get_docs(doc.vocab))) == expected
    assert roles(pickle.loads(pickle.dumps(doc))) == expected
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert roles(doc) == expected


def test_a_saved_pipeline_holds_its_model(pipeline, adapted, tmp_path):
    text = "Pellet cells at 300 g for 5 min."
    before = roles(pipeline(text))
    pipeline.get_pipe("graft").model = adapted
    pipeline.to_disk(tmp_path)
    assert roles(spacy.load(tmp_path)(text)) == roles(pipeline(text)) != before
