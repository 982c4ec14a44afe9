"""These run on the installed wheel, and compare it with the built program."""

import datetime
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import warnings
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType

import pytest

import binlin

ROOT = Path(__file__).resolve().parents[3]
PLANS = Path(os.environ.get("BINLIN_PLANS", ROOT / "tests/data/fresh/plans/1.jsonl"))
SAMPLE = ROOT / "examples/data/sample.conllu"
INDICES = {"noun": "index", "plural": True}


@pytest.fixture(scope="module")
def english():
    return binlin.Realizer("en")


def program(*args, given=None):
    return subprocess.check_output([ROOT / "target/release/binlin", *args], input=given, encoding="utf-8")


@pytest.mark.parametrize("language", binlin.languages())
def test_every_plan_gives_the_text_of_the_program(language):
    cases = [json.loads(line) for line in PLANS.read_text("utf-8").splitlines()]
    plans = [case["plan"] for case in cases if case["lang"] == language]
    expected = program("realize", "--lang", language, given="\n".join(map(json.dumps, plans))).splitlines()
    realizer = binlin.Realizer(language)
    assert plans and [realizer.realize(plan).text for plan in plans] == expected
    assert [str(text) for text in realizer.realize_batch(iter(plans))] == expected


def test_the_manual_type_checks_and_prints_what_its_comments_say(tmp_path):
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL))
    (tmp_path / "manual.py").write_text(code, "utf-8")
    printed = subprocess.check_output([sys.executable, "-Xutf8", tmp_path / "manual.py"], cwd=ROOT, encoding="utf-8")
    assert printed.splitlines() == re.findall(r"print.*  # (.*)", code)
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "manual.py"], cwd=tmp_path, check=True)


def test_spans_index_the_string(english):
    plan = {"verb": "see", "subject": {"text": "Zoë 🦉", "id": "who"}, "object": {"noun": "café", "plural": True}}
    sentence = english.realize(plan)
    assert sentence.text[slice(*sentence.span("who"))] == "Zoë 🦉"
    assert sentence.phrases[0].pieces == [(0, 5)] and sentence.span("nobody") is None
    assert all(sentence.text[slice(*word.span)] == word.form for word in sentence.words)
    cafes = next(word for word in sentence.words if word.deprel == "obj")
    assert (cafes.feats["Number"], sentence.words[cafes.head].lemma) == ("Plur", "see")
    assert sentence.to_markdown({"who": "/z"}) == "[Zoë 🦉](/z) sees cafés."


def test_trees_and_plans_mix_in_a_batch(english):
    tree = {"lemma": "ox", "upos": "NOUN", "feats": {"Number": "Plur"}}
    inputs = [tree, MappingProxyType({"noun": "mouse", "count": 3}), json.dumps(tree)]
    assert [own.text for own in english.realize_batch(inputs)] == ["Oxen", "3 mice", "Oxen"]
    assert english.realize_batch([]) == []


def test_decimals_dates_and_times_are_values(english):
    values = [{"number": Decimal("1.50")}, {"date": datetime.date(2026, 3, 2)}, {"time": datetime.time(18, 30)}]
    texts = [" ".join(own.text.split()) for own in english.realize_batch(values)]
    assert english.realize({"number": 1e-7}).text == "0.0000001"
    assert texts == ["1.50", "March 2, 2026", "6:30 PM"]


def test_conllu_as_text_and_as_a_file(english):
    expected = program("realize", SAMPLE, "--lang", "en").splitlines()
    assert [own.text for own in english.realize_file(SAMPLE)] == expected
    with pytest.warns(binlin.InputWarning, match="CRLF"):
        assert [own.text for own in english.realize_conllu(SAMPLE.read_text().replace("\n", "\r\n"))] == expected


def test_an_n_best_list_begins_with_the_best():
    czech, plan = binlin.Realizer("cs"), {"verb": "číst", "subject": {"name": "Jan"}, "object": {"noun": "kniha"}}
    best, second = czech.n_best(plan, 2)
    assert best == czech.realize(plan) != second and second.score < best.score == 0


def test_a_lexicon_is_a_list_or_a_file(tmp_path):
    (tmp_path / "words.csv").write_text("lemma,feats,form\nindex,Number=Plur,indexen\n")
    for lexicon in ([{"lemma": "index", "forms": {"Number=Plur": "indexen"}}], tmp_path / "words.csv"):
        realizer = binlin.Realizer("en", lexicon=lexicon)
        assert realizer.realize(INDICES).text == realizer.inflect("index", "NOUN", "Number=Plur") == "indexen"


def test_a_grammar_folder_and_a_model_file(tmp_path):
    folder = shutil.copytree(ROOT / "crates/binlin-grammar/languages/en", tmp_path / "en")
    with (folder / "forms.tsv").open("a") as forms:
        forms.write("@table\tNOUN\n@cell\tNumber=Plur\nquux\tquuxen\n")
    realizer = binlin.Realizer(model=ROOT / "crates/models/binlin-model-en/en.binlin", grammar=folder)
    assert realizer.realize({"noun": "quux", "plural": True}).text == "quuxen"


def test_options_reach_the_library():
    plan = {"verb": "like", "negated": True, "subject": {"person": 1}, "object": {"and": [{"text": c} for c in "abc"]}}
    realizer = binlin.Realizer("en", contractions=True, oxford_comma=True, search="insertion")
    assert realizer.realize(plan).text == "I don't like a, b, and c."


def test_scores_are_those_of_the_program(tmp_path):
    outputs, references = ["The cat sat on a mat .", "it rains"], ["the cat sat on the mat .", "it rains"]
    for name, lines in (("outputs", outputs), ("references", references)):
        (tmp_path / name).write_text("\n".join(lines))
    expected = program("score", tmp_path / "outputs", tmp_path / "references", "--against", "text", "--json")
    assert binlin.score(outputs, references) == json.loads(expected)
    assert binlin.score(outputs, references, cased=True)["dist"] < json.loads(expected)["dist"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda en: en.realize({"verb": "go", "tense": "pats"}), binlin.InputError, "`tense`.*past"),
        (lambda en: en.realize_batch([INDICES, {"nuon": "a"}]), binlin.InputError, r"^inputs\[1\]: .*`noun`"),
        (lambda en: en.realize([INDICES]), binlin.InputError, "one plan"),
        (lambda en: en.realize({"noun": {"a"}}), binlin.InputError, "`set`"),
        (lambda en: en.realize_batch([{"number": float("nan")}]), binlin.InputError, r"^inputs\[0\].*finite"),
        (lambda en: en.realize({"number": 10**25 + 1}), binlin.InputError, "in a string"),
        (lambda en: en.realize_batch(INDICES), TypeError, "a list"),
        (lambda en: en.realize_conllu("1\ta\n"), binlin.InputError, "^text:1: "),
        (lambda en: en.realize_file("missing.conllu"), binlin.InputError, "missing.conllu"),
        (lambda _: binlin.Realizer("xx"), binlin.ModelError, "ar, cs"),
        (lambda _: binlin.Realizer(model=SAMPLE), binlin.ModelError, "not a binlin model"),
        (lambda _: binlin.Realizer("en", grammar="missing"), binlin.GrammarError, "missing"),
        (lambda _: binlin.Realizer("en", style="fancy"), binlin.InputError, "edited"),
        (lambda _: binlin.Realizer(), TypeError, "either"),
        (lambda _: binlin.score(["a"], ["a", "b"]), binlin.InputError, "number of references"),
    ],
)
def test_errors_name_the_cause(english, call, error, message):
    with pytest.raises(error, match=message):
        call(english)


def test_an_unknown_tag_warns_or_is_refused(english):
    tree = {"lemma": "ox", "upos": "NOUN", "feats": {"Number": "Plural"}}
    with pytest.warns(binlin.InputWarning, match="`Number=Plur`"):
        english.inflect("ox", "NOUN", tree["feats"])
    with warnings.catch_warnings(), pytest.raises(binlin.InputWarning, match=r"^inputs\[0\]: at `ox`"):
        warnings.simplefilter("error", binlin.InputWarning)
        english.realize_batch([tree])


def test_the_gil_is_released(english):
    """No thread is made to give way here, so the other runs only if the library lets it."""
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(english.realize(INDICES) and ran.is_set() for _ in range(100_000))
    finally:
        sys.setswitchinterval(interval)


def test_the_wheel_has_each_licence():
    declared = importlib.metadata.metadata("binlin")["License-Expression"]
    texts = list(ROOT.glob("crates/models/*/licenses/*"))
    shipped = Path(binlin.__file__).parent / "licenses"
    assert texts and all(text.stem in declared and (shipped / text.parts[-3] / text.name).exists() for text in texts)
    assert all(source["credit"] for source in binlin.Realizer("fr").metadata["sources"])
