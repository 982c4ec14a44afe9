"""The models and measurements behind docs/results.md. Whatever is already on disk is not done again."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TREEBANKS = {
    "ar": "ar_pud",
    "cs": "cs_cac",
    "en": "en_ewt-2.0",
    "es": "es_gsd",
    "fi": "fi_tdt",
    "fr": "fr_sequoia-2.3",
    "it": "it_isdt",
    "nl": "nl_alpino",
    "pt": "pt_bosque-2.3",
    "ru": "ru_taiga",
}
ALL = "all"
# The other real inputs overlap our training files or are annotated too differently.
REAL_INPUTS = ["en", "fr", "it", "pt"]

# Orderer and inflector. The stages are independent, so each network is trained once, in some pair.
MODELS = {
    "binlin": ("synmlp", "hard"),
    "ax-pairwise": ("ax-pairwise", "rules"),
    "ax-seq2seq": ("ax-seq2seq", "soft"),
    "mlp": ("random", "mlp"),
    "major": ("random", "major"),
    "lemma": ("random", "lemma"),
}
# Those of BinLin's networks that one core trains at the paper's size within two hours, on English.
PAPER_MODELS = {"paper-synmlp": ("synmlp", "lemma"), "paper-mlp": ("random", "mlp")}
# The default system with the stage for the deep track, by the name of its treebank in SR'19.
DEEP_MODEL = "deep"
DEEP_TREEBANKS = {"en": "en_ewt", "fr": "fr_sequoia"}
MULTILINGUAL_MODELS = ["ax-pairwise", "ax-seq2seq"]


@dataclass(frozen=True)
class System:
    """A model, perhaps with another's orderer or another search."""

    model: str
    orderer: str | None = None
    multilingual: bool = False
    search: str | None = None


SYSTEMS = {name: System(name) for name in MODELS | PAPER_MODELS} | {
    "rand": System("binlin", "lemma"),
    "easy-first": System("binlin", search="easy-first"),
    "best": System("binlin", search="best"),
    "system1": System("ax-pairwise", "ax-seq2seq"),
    "system1-all": System("ax-pairwise", "ax-seq2seq", multilingual=True),
    "system2-all": System("ax-pairwise", "ax-pairwise", multilingual=True),
}


def seeds(language: str) -> list[int]:
    return [1, 2, 3] if language in ("en", ALL) else [1]


@dataclass(frozen=True)
class Experiments:
    program: Path
    data: Path
    runs: Path
    size: str
    only: frozenset[str]

    def treebank(self, language: str, split: str) -> Path:
        return self.data / "ud" / TREEBANKS[language] / f"{split}.conllu.gz"

    def model(self, name: str, language: str, seed: int) -> Path:
        return self.runs / f"{language}-{seed}-{name}.binlin"

    def run(self, *arguments: object, feed: str | None = None) -> str:
        command = [str(part) for part in (self.program, *arguments)]
        done = subprocess.run(command, input=feed, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout

    def train(self, name: str, language: str, seed: int) -> None:
        path = self.model(name, language, seed)
        if path.exists():
            return
        languages = list(TREEBANKS) if language == ALL else [language]
        orderer, inflector = (MODELS | PAPER_MODELS)[name]
        size = "paper" if name in PAPER_MODELS else self.size
        self.run(
            "train",
            *(self.treebank(each, "train") for each in languages),
            *(f"--dev={self.treebank(each, 'dev')}" for each in languages),
            *("--orderer", orderer, "--inflector", "lemma" if language == ALL else inflector),
            *("--lang", language, "--seed", seed, "--size", size, "--threads", 1, "--out", path),
        )
        print(f"trained {path.name}", flush=True)

    def train_deep(self, language: str) -> None:
        path, folder = self.model(DEEP_MODEL, language, 1), self.data / "ud" / f"{DEEP_TREEBANKS[language]}-2.3"
        if not path.exists():
            files = (folder / "train.conllu.gz", "--dev", folder / "dev.conllu.gz")
            self.run("train", *files, "--deep", "--lang", language, "--threads", 1, "--out", path)
            print(f"trained {path.name}", flush=True)

    def deep_scores(self, task: str, track: str, language: str, is_built_in: bool) -> Any:
        """The scores on a task's own dev input, by that year's protocol."""
        name, against = (language, "text") if task == "sr18" else (DEEP_TREEBANKS[language], "tokens")
        folder, model = self.data / "sr" / task / name, self.model(DEEP_MODEL, language, 1)
        realize = ["realize", folder / f"dev.{track}.conllu.gz", "--style", "corpus", "--threads", 1]
        options = ["--format", "text" if task == "sr18" else "sr19"]
        options += ["--lang", language] if is_built_in else ["--model", str(model)]
        output = self.run(*realize, *options)
        if task == "sr19":
            output = "".join(line.removeprefix("#text = ") + "\n" for line in output.split("\n")[1::3])
        score = ("score", "-", folder / "dev.gold.conllu.gz", "--against", against, "--json")
        return json.loads(self.run(*score, feed=output))

    def options(self, name: str, language: str, seed: int) -> list[object]:
        system = SYSTEMS[name]
        options: list[object] = ["--threads", 1, "--model", self.model(system.model, language, seed)]
        if system.orderer:
            options += ["--orderer-from", self.model(system.orderer, ALL if system.multilingual else language, seed)]
        return [*options, "--search", system.search] if system.search else options

    def saved(self, key: str, *arguments: object, source: list[object] | None = None) -> Any:
        """The JSON that a command prints. `source` is another command, whose output it reads."""
        path = self.runs / f"{key}.json"
        if not path.exists():
            partial = path.with_suffix(".partial")
            partial.write_text(self.run(*arguments, "--json", feed=self.run(*source) if source else None), "utf-8")
            partial.replace(path)
        return json.loads(path.read_text("utf-8"))

    def has(self, name: str) -> bool:
        """Whether the models of a system are among those that are wanted."""
        system = SYSTEMS.get(name, System(name))
        return not self.only or {system.model, system.orderer or system.model} <= self.only

    def statistics(self, language: str) -> Any:
        files = (self.treebank(language, "train"), "--dev", self.treebank(language, "dev"))
        return self.saved(f"{language}-stats", "stats", *files)

    def report(self, name: str, language: str, seed: int) -> Any:
        options = self.options(name, language, seed)
        return self.saved(f"{language}-{seed}-{name}", "evaluate", self.treebank(language, "dev"), *options)

    def real_scores(self, name: str, language: str, seed: int, output: str) -> Any:
        folder = self.data / "sr" / "sr18" / language
        realize = ["realize", folder / "dev.t1.conllu.gz", "--style", "corpus", "--format", output]
        score = ("score", "-", folder / "dev.gold.conllu.gz", "--against", "text")
        key = f"{language}-{seed}-{name}-sr18-{output}"
        return self.saved(key, *score, source=[*realize, *self.options(name, language, seed)])
