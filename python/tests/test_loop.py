"""Each job against the command that it is named after."""

import json
import pickle
import stat

import pandas
import pytest

import graft

QUICK = {"parse.epochs": 1}


def test_select(nlp, command, protocols, tmp_path):
    pool = str(protocols / "pool.txt")
    batch = nlp.select(pool, words=80, where="pattern { V [upos=VERB] }")
    batch.save(tmp_path / "batch.conllu")
    expected = command(
        "select", pool, "-m", "en", "--words", 80, "--where", "pattern { V [upos=VERB] }"
    )
    assert (tmp_path / "batch.conllu").read_text() == expected
    assert batch.pool == 40
    second = nlp.select(pool, sentences=40, exclude=batch)
    assert len(second) == 40 - len(batch)
    assert sum(second.dropped.values()) == len(batch)


def test_questions_survive_the_trip(nlp, command, protocols):
    pool = protocols / "pool.txt"
    assert nlp.select(pool, arcs=20).render() == command("select", pool, "-m", "en", "--arcs", 20)


def test_adapt(adapted, command, protocols, tmp_path):
    command("adapt", protocols / "train.conllu", "-m", "en", "--no-score", "-o", tmp_path / "a")
    test = protocols / "test.conllu"
    assert adapted.annotate(test) == graft.load(tmp_path / "a").annotate(test)


def test_a_batch_is_corrected_in_python(nlp, caplog):
    text = "Wash cells twice with cold PBS."
    batch = nlp.select([text], sentences=1, filter=False)
    with pytest.raises(graft.GraftError, match="checked"):
        nlp.adapt(batch)
    batch[0].words[2].deprel = "obl"
    assert nlp(text).words[2].deprel != "obl"
    assert nlp.adapt(batch, score=True)(text).words[2].deprel == "obl"
    assert "before and after" in caplog.text


def test_spans_as_dicts(nlp):
    def fact(payer, payee):
        text = f"{payer} shall remit fees to {payee}."
        spans = {"Payer": payer, "Payee": f"to {payee}"}
        arguments = [
            {"role": role, "start": text.index(part), "end": text.index(part) + len(part)}
            for role, part in spans.items()
        ]
        start = text.index("remit")
        return {
            "text": text,
            "propositions": [{"start": start, "end": start + 5, "arguments": arguments}],
        }

    parties = ["the tenant", "the buyer", "each lender", "the state bank", "a new owner"]
    spans = [fact(a.capitalize(), b) for a in parties for b in parties if a != b]
    legal = nlp.adapt(iter(spans))
    (row,) = legal.extract("The licensee shall remit fees to the author.")
    assert row["Payer"] == "The licensee"
    held_out = [fact("The firm", "the city")]
    before, after = (model.evaluate(held_out).semantic_f1 for model in (nlp, legal))
    assert before == 0 < after


def test_rules_need_no_data(nlp, tmp_path):
    (tmp_path / "rules.txt").write_text("token and/or/not\n")
    ruled = nlp.adapt(rules=tmp_path / "rules.txt")
    text = "We pay and/or/not leave."
    assert len(ruled(text).words) == 5 < len(nlp(text).words)


def test_evaluate(nlp, adapted, command, protocols, tmp_path):
    gold = protocols / "test.conllu"
    before, after = nlp.annotate(gold), adapted.annotate(gold)
    graft.write(before, tmp_path / "before.conllu")
    graft.write(after, tmp_path / "after.conllu")
    expected = command(
        "eval", gold, tmp_path / "after.conllu", "--against", tmp_path / "before.conllu", "--json"
    )
    scores = graft.evaluate(gold, after, against=before)
    assert scores == json.loads(expected)
    assert scores.las == adapted.evaluate(gold).las > nlp.evaluate(gold).las
    assert scores.semantic_f1 == scores["semantic"]["Labelled"]["f1"]
    with pytest.raises(graft.GraftError, match="predictions"):
        graft.evaluate(before, after)


def test_train_and_distill(command, protocols, tmp_path):
    data, pool, test = (protocols / name for name in ("train.conllu", "pool.txt", "test.conllu"))
    options = ("--set", "parse.epochs=1", "--seed", 3)
    command("train", data, *options, "-o", tmp_path / "teacher")
    teacher = graft.train(graft.read(data), settings=QUICK, seed=3)
    assert teacher.stages == ["tokenize", "tag", "parse", "srl"]
    assert teacher.annotate(test) == graft.load(tmp_path / "teacher").annotate(test)

    command("distill", pool, "-m", tmp_path / "teacher", *options, "-o", tmp_path / "student")
    student = teacher.distill(str(pool), settings=QUICK, seed=3)
    assert student.annotate(test) == graft.load(tmp_path / "student").annotate(test)


def test_extract(nlp, command, root, tmp_path):
    contract = root / "examples/contract/supply.txt"
    command("extract", contract, "-o", tmp_path / "facts.csv")
    expected = pandas.read_csv(tmp_path / "facts.csv")
    table = pandas.DataFrame(nlp.extract(contract))
    assert list(table.columns) == list(expected.columns)
    assert table.to_csv() == expected.to_csv()
    (row,) = nlp.extract(contract, modal="shall,must", negated=True, arguments=True)
    assert (row["ARG0"], row["arguments"][0]["text"]) == ("Neither party", "Neither party")


def test_search(nlp, command, protocols):
    pattern, corpus = "pattern { V -[obj]-> O }", protocols / "train.conllu"
    header, *rows = (
        r.split("\t") for r in command("search", pattern, corpus, "--to", "tsv").splitlines()
    )
    found = graft.search(pattern, corpus)
    assert len(found) > 20
    assert [(m.sentence.id, m["O"].form) for m in found] == [
        (row[0], row[header.index("O.form")]) for row in rows
    ]
    assert nlp.search(pattern, [nlp("Banks pay interest.", stages="tokenize")])[0]["O"].id == 3


def test_no_work_is_overwritten(nlp, protocols, tmp_path):
    corrected = tmp_path / "batch.conllu"
    batch = nlp.select(protocols / "pool.txt", sentences=2)
    batch.save(corrected)
    batch.save(corrected)
    work = corrected.read_text().replace("\troot\t", "\tdep\t", 1)
    corrected.write_text(work)
    for save in (batch.save, nlp.save, lambda path: graft.write(batch, path)):
        with pytest.raises(graft.UsageError, match="holds corrections"):
            save(corrected)
    assert corrected.read_text() == work
    batch.save(corrected, force=True)
    assert corrected.read_text() != work


def test_a_model_is_as_private_as_its_data_even_after_pickling(protocols, tmp_path):
    secret = tmp_path / "secret.conllu"
    secret.write_bytes((protocols / "train.conllu").read_bytes())
    secret.chmod(0o600)
    model = pickle.loads(pickle.dumps(graft.train(secret, stages="tag")))
    model.save(tmp_path / "model.graft")
    assert stat.S_IMODE((tmp_path / "model.graft").stat().st_mode) == 0o600


def test_a_model_outlives_its_file_and_many_others(nlp, protocols, tmp_path):
    graft.train(protocols / "train.conllu", stages="tokenize").save(tmp_path / "m")
    first, *_ = [graft.load(tmp_path / "m") for _ in range(12)]
    (tmp_path / "m").unlink()
    assert first.stages == ["tokenize"]
