import datetime
import itertools
import json
import stat

import pandas
import pytest

import graft

TEXTS = [
    "The court denied the motion. We appeal.",
    "",
    "\ufeff😀 Banks pay\r\ninterest.",
    " ",
    '{"words": [1]}',
    "The court denied the motion. We appeal.",
    "",
]


def analysis(doc):
    return doc.text, doc.words, doc.propositions


def test_each_text_gives_the_doc_of_a_single_call(nlp):
    assert list(map(analysis, nlp.pipe(TEXTS))) == [analysis(nlp(text)) for text in TEXTS]
    assert list(nlp.pipe([])) == nlp.extract([]) == []


def test_records_keep_their_own_values(nlp):
    about = {"filed": datetime.date(2020, 1, 2), "words": ["a"], "score": 0.5, "judge": None}
    records = [{"id": 7, "text": text, **about} for text in TEXTS]
    docs = list(nlp.pipe(records))
    assert [(d.id, d.text, d.metadata) for d in docs] == [(7, text, about) for text in TEXTS]


def test_a_data_frame_goes_in_and_comes_out(nlp):
    frame = pandas.DataFrame({"pmid": [11, 12], "abstract": [None, TEXTS[0]], "year": [1999, 2001]})
    fields = {"text_field": "abstract", "id_field": "pmid"}
    docs = nlp.pipe(frame, **fields)
    assert [(d.id, len(d.sentences), d.metadata) for d in docs] == [
        (11, 0, {"year": 1999}),
        (12, 2, {"year": 2001}),
    ]
    facts = pandas.DataFrame(nlp.extract(frame, predicate="deny", **fields))
    assert facts[["document", "ARG0", "year"]].to_numpy().tolist() == [["12", "The court", "2001"]]
    with pytest.raises(graft.DataError, match="no field 'text'"):
        list(nlp.pipe(frame))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "a.md").write_text("# Terms\n\nThe **buyer** shall pay.\n")
    (folder / "b.html").write_text("<html><title>Sale</title><p>Banks <b>pay</b> interest.</p>")
    (folder / "c.jsonl").write_text(json.dumps({"id": "c1", "text": "We agree.", "year": 2020}))
    return folder


def test_a_folder_streams_with_its_metadata(nlp, folder):
    markdown, page, record = docs = list(nlp.pipe(folder))
    assert markdown.text == (folder / "a.md").read_text()
    assert (page.metadata["title"], record.id, record.metadata["year"]) == ("Sale", "c1", "2020")
    for doc in docs:
        assert [doc.text[w.start : w.end] for w in doc.words] == [w.form for w in doc.words] != []
        assert doc.to_spacy().text == doc.text


def test_a_bad_file_is_named_and_the_others_are_not_lost(nlp, folder):
    rows = nlp.extract(folder)
    (folder / "broken.pdf").write_text("%PDF-1.4 cut")
    with pytest.raises(graft.SkippedError, match=r"broken\.pdf") as caught:
        nlp.extract(folder)
    assert caught.value.result == rows != []
    docs = nlp.pipe(folder)
    assert len(list(itertools.islice(docs, 3))) == 3
    with pytest.raises(graft.SkippedError):
        next(docs)


def test_a_batch_is_as_private_as_any_file_in_its_folder(nlp, folder, tmp_path):
    (folder / "a.md").chmod(0o600)
    nlp.select(folder, sentences=1).save(tmp_path / "batch.conllu")
    assert stat.S_IMODE((tmp_path / "batch.conllu").stat().st_mode) == 0o600


def test_an_endless_input_streams_and_other_calls_go_on(nlp):
    taken = itertools.count()
    docs = nlp.pipe((f"We paid {n} dollars." for n in taken), stages="tokenize", threads=2)
    for number, doc in enumerate(itertools.islice(docs, 50)):
        assert doc.words[2].form == nlp(doc.text).words[2].form == str(number)
    docs.close()
    assert next(taken) < 50_000


def test_the_inputs_own_exception_comes_through(nlp):
    def texts():
        yield TEXTS[0]
        raise ConnectionError("the database left")

    with pytest.raises(ConnectionError, match="database"):
        list(nlp.pipe(texts()))
