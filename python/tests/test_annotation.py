import json
import pickle
from unicodedata import normalize
from xml.etree import ElementTree

import msgspec
import pytest
from IPython.core.formatters import DisplayFormatter

import graft

AWKWARD = "\ufeff𝒜 court 😀 denied\r\nthe motion.\n\n  We don't   appeal the cafe\u0301's case."


def test_a_sentence_has_a_tree_and_roles(nlp):
    text = "The court denied the motion."
    (sentence,) = nlp(text).sentences
    assert [word.head for word in sentence.words] == [2, 3, 0, 5, 3, 3]
    (denial,) = sentence.propositions
    assert (denial.roleset, sentence.word(denial.predicate).lemma) == ("deny.01", "deny")
    assert {a.role: text[a.start : a.end] for a in denial.arguments} == {
        "ARG0": "The court",
        "ARG1": "the motion",
    }
    with pytest.raises(IndexError):
        sentence.word(0)


def test_offsets_slice_the_string(nlp):
    doc = nlp(AWKWARD)
    assert doc.text == AWKWARD
    assert "".join(AWKWARD[w.start : w.end] for w in doc.words) == "".join(AWKWARD[1:].split())
    arguments = [a for p in doc.propositions for a in p.arguments]
    assert len(arguments) >= 4
    for each in [*doc.propositions, *arguments]:
        assert normalize("NFC", AWKWARD[each.start : each.end]).split() == each.text.split()


@pytest.mark.parametrize("text", ["", " \n"])
def test_a_blank_text_has_no_sentences(nlp, text):
    assert nlp(text).sentences == []


def test_objects_hold_all_that_the_command_writes(nlp, command, tmp_path):
    def known(value):
        if isinstance(value, dict):
            return {k: known(v) for k, v in value.items() if v not in (None, [], {})}
        return [known(each) for each in value] if isinstance(value, list | tuple) else value

    file = tmp_path / "text.txt"
    file.write_bytes(AWKWARD[1:].encode())
    lines = command("annotate", file, "--confidence", "--to", "jsonl").splitlines()
    doc = nlp(AWKWARD[1:], confidence=True)
    assert known(msgspec.to_builtins(doc.sentences)) == known([json.loads(x) for x in lines])


def test_annotation_comes_back_unchanged(tmp_path):
    original = (
        "# sent_id = a\n# text = Don't go\n# own = note\n"
        "1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\tDo\tdo\tAUX\t_\t_\t3\taux\t3:aux\t_\n"
        "2\tn't\tnot\tPART\t_\tPolarity=Neg\t3\tadvmod\t_\tRoles=3:ARGM-NEG\n"
        "2.1\tyou\t_\tPRON\t_\t_\t_\t_\t3:nsubj\t_\n"
        "3\tgo\tgo\tVERB\t_\t_\t0\troot\t_\tRoleset=go.02|Roles=3:V\n\n"
        "# sent_id = b\n# text = Yes\n# predicates = 0\n1\tYes\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
        "# sent_id = c\n# text = _\n1\t_\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    )
    (tmp_path / "in.conllu").write_text(original)
    sentences = pickle.loads(pickle.dumps(graft.read(tmp_path / "in.conllu")))
    assert [s.has_roles for s in sentences] == [True, True, False]
    graft.write(sentences, tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_text() == original


def test_a_doc_pickles(nlp):
    doc = nlp(AWKWARD, confidence=True)
    assert pickle.loads(pickle.dumps(doc)) == doc


def test_a_notebook_shows_the_tree_and_roles_and_text_stays_text(nlp):
    doc = nlp("The court denied the motion on <script>alert(1)</script>.")
    for shown in (doc, doc.sentences[0]):
        picture = ElementTree.fromstring(DisplayFormatter().format(shown)[0]["image/svg+xml"])
        assert {"nsubj", "ARG0", "deny.01"} <= set(" ".join(picture.itertext()).split())
        assert not [each for each in picture.iter() if each.tag.endswith("script")]


def test_only_the_named_stages_run(nlp):
    (sentence,) = nlp("It works.", stages=["tokenize", "tag"]).sentences
    assert (sentence.words[1].upos, sentence.words[1].head) == ("VERB", None)
    assert not sentence.has_roles


def test_the_large_model_is_in_the_package():
    assert graft.load("en-large")("The court agreed.").propositions[0].roleset == "agree.01"
