#!/usr/bin/env python3
"""Train the shipped models again. docs/languages.md says what the data folder holds."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from conventions import Conventions, read, write

ROOT = Path(__file__).resolve().parent.parent

# Each language's main treebank, and the further ones that are rewritten in its conventions.
TREEBANKS = {
    "ar": ("ar_pud", []),
    "cs": ("cs_cac", []),
    "de": ("de_gsd", []),
    "en": ("en_ewt", ["gum"]),
    "es": ("es_gsd", []),
    "fi": ("fi_tdt", ["ftb"]),
    # FQB lowers the dev score, and the others are CC BY-SA, which cannot share a network with LGPL-LR.
    "fr": ("fr_sequoia", []),
    "it": ("it_isdt", ["twittiro", "valico"]),
    "nl": ("nl_alpino", ["alpino"]),
    "pt": ("pt_bosque-2.3", ["porttinari", "petrogold"]),
    "ru": ("ru_taiga", ["taiga-new", "pud"]),
}
# Samples of older releases, kept as they are, teach a model the conventions that parsers still follow.
OLDER_RELEASES = {"en": [("en_ewt-2.3", slice(0, None, 2)), ("en_ewt-2.0", slice(1, None, 6))]}
# The stage for the deep track learns from the release that the shared task of 2019 was made of.
DEEP = {"en": "en_ewt-2.3", "fr": "fr_sequoia-2.3"}
# These dev files are non-commercial, so a twentieth of the train file is tuned on instead.
TUNED_ON_TRAIN = {"it"}


def prepare(language: str, data: Path, folder: Path) -> list[str]:
    """Write a language's files into the folder, and give the arguments of `binlin train` that name them."""
    main, further = TREEBANKS[language]
    train = read(data / "ud" / main / "train.conllu.gz")
    if language in TUNED_ON_TRAIN:
        dev = train[::20]
        del train[::20]
    else:
        dev = read(data / "ud" / main / "dev.conllu.gz")
    conventions = Conventions(train)
    extra = [rows for name in further for rows in conventions.convert(read(data / f"more/{language}/{name}.conllu.gz"))]
    for release, sample in OLDER_RELEASES.get(language, []):
        extra += read(data / "ud" / release / "train.conllu.gz")[sample]
    arguments = []
    for option, name, sentences in ([], "train", train), (["--dev"], "dev", dev), (["--extra"], "extra", extra):
        if sentences:
            path = folder / f"{language}-{name}.conllu"
            write(path, sentences)
            arguments += [*option, str(path)]
    return [*arguments, "--dictionary", str(data / "dictionaries" / language / "forms.tsv.gz")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ud/, more/ and dictionaries/")
    parser.add_argument("languages", nargs="*", default=list(TREEBANKS), help="language codes (default: all)")
    parser.add_argument("--binlin", default=str(ROOT / "target/release/binlin"), help="the program")
    args = parser.parse_args()
    for language in args.languages:
        if language not in TREEBANKS:
            parser.error(f"no model is shipped for `{language}`; choose from {', '.join(TREEBANKS)}")
        crate = ROOT / "crates/models" / f"binlin-model-{language}"
        with tempfile.TemporaryDirectory() as folder:
            files = prepare(language, args.data, Path(folder))
            train = [args.binlin, "train", "--config", str(crate / "training.toml")]
            model = crate / f"{language}.binlin"
            shallow = Path(folder) / "shallow.binlin" if language in DEEP else model
            subprocess.run([*train, *files, "--out", shallow], check=True)
            if language in DEEP:
                release = args.data / "ud" / DEEP[language]
                treebank = [release / "train.conllu.gz", "--dev", release / "dev.conllu.gz"]
                subprocess.run([*train, *treebank, "--deep", "--from", shallow, "--out", model], check=True)


if __name__ == "__main__":
    main()
