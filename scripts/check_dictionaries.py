#!/usr/bin/env python3
"""Measure how often the models give a dictionary's forms, for lemmas that they learned and for others."""

import argparse
import gzip
import random
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from train_models import ROOT, TREEBANKS

KNOWN_LEMMAS = 10_000
HELD_OUT_LEMMAS = 500

Cell = tuple[str, str, str]
Dictionary = dict[tuple[str, str], dict[str, list[str]]]


def read(path: Path) -> Dictionary:
    """The forms in each cell of each lemma and part of speech, the commonest lemma first."""
    dictionary: Dictionary = defaultdict(lambda: defaultdict(list))
    for line in gzip.decompress(path.read_bytes()).decode("utf-8").splitlines():
        lemma, upos, features, form = line.split("\t")
        dictionary[lemma, upos][features].append(form)
    return dictionary


def accuracy(command: list[str], dictionary: Dictionary, cells: list[Cell], show: int) -> float:
    rows = "".join("\t".join(cell) + "\n" for cell in cells)
    output = subprocess.run([*command, "--file", "-"], input=rows, stdout=subprocess.PIPE, text=True, check=True).stdout
    misses = []
    for (lemma, upos, features), line in zip(cells, output.splitlines(), strict=True):
        listed = dictionary[lemma, upos][features]
        if line.split("\t")[0].lower() not in (form.lower() for form in listed):
            misses.append(f"    {lemma} {upos} {features}: {line}, not {listed[0]}")
    for miss in misses[:: max(1, len(misses) // show)] if show else []:
        print(miss)
    return 100 - 100 * len(misses) / len(cells)


def train_without(held_out: set[tuple[str, str]], dictionary: Dictionary, command: list[str], folder: Path) -> Path:
    """A model whose inflector has learned all other lemmas. Its networks play no part, so they are barely trained."""
    kept = ((key, cells) for key, cells in dictionary.items() if key not in held_out)
    rows = ((*key, features, form) for key, cells in kept for features, forms in cells.items() for form in forms)
    (folder / "forms.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    (folder / "settings.toml").write_text('orderer = "random"\ncompletion = false\nepochs = 1\n', "utf-8")
    files = ["--dictionary", folder / "forms.tsv", "--config", folder / "settings.toml", "--out", folder / "model"]
    subprocess.run([*command, *map(str, files)], capture_output=True, check=True)
    return folder / "model"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ud/ and dictionaries/")
    parser.add_argument("languages", nargs="*", default=list(TREEBANKS), help="language codes (default: all)")
    parser.add_argument("--binlin", default=str(ROOT / "target/release/binlin"), help="the program")
    parser.add_argument("--model", help="this model file, rather than the built-in one")
    parser.add_argument("--grammar", help="this grammar folder, rather than the built-in one")
    parser.add_argument("--only", choices=["known", "held-out"], help="take only this measure")
    parser.add_argument("--seed", type=int, default=1, help="chooses the cells and the held-out lemmas")
    parser.add_argument("--show", type=int, default=0, help="print about this many misses")
    args = parser.parse_args()
    inflect = [args.binlin, "inflect", *(["--grammar", args.grammar] if args.grammar else [])]
    for language in args.languages:
        dictionary, draw = read(args.data / "dictionaries" / language / "forms.tsv.gz"), random.Random(args.seed)
        lemmas = list(dictionary)
        cells = [(*key, draw.choice(list(dictionary[key]))) for key in lemmas[:KNOWN_LEMMAS]]
        if args.only != "held-out":
            model = ["--model", args.model] if args.model else ["--lang", language]
            print(f"{language} known {accuracy([*inflect, *model], dictionary, cells, args.show):.2f}", flush=True)
        if args.only != "known":
            held_out = draw.sample(lemmas[len(lemmas) // 2 :], HELD_OUT_LEMMAS)
            cells = [(*key, features) for key in held_out for features in dictionary[key]]
            treebank = args.data / "ud" / TREEBANKS[language][0]
            train = [args.binlin, "train", str(treebank / "train.conllu.gz"), "--dev", str(treebank / "dev.conllu.gz")]
            with tempfile.TemporaryDirectory() as folder:
                path = train_without(set(held_out), dictionary, [*train, "--lang", language], Path(folder))
                share = accuracy([*inflect, "--model", str(path)], dictionary, cells, args.show)
            print(f"{language} held-out {share:.2f}", flush=True)


if __name__ == "__main__":
    main()
