"""Lays out the tables of docs/results.md, with the papers' figures in brackets."""

import statistics
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path

from experiments import DEEP_MODEL, REAL_INPUTS, TREEBANKS, Experiments, seeds

PAPERS = tomllib.loads(Path(__file__).with_name("paper_figures.toml").read_text("utf-8"))
LANGUAGES = list(TREEBANKS)


@dataclass(frozen=True)
class Row:
    label: str
    system: str | None
    values: Callable[[str], list[float]]
    paper: str | None = None

    def cell(self, language: str, digits: int) -> str:
        values = self.values(language)
        text = f"{statistics.mean(values):.{digits}f}"
        if len(values) > 1:
            text += f" ± {statistics.stdev(values):.2f}"
        if self.paper:
            paper, figure = self.paper.split(".")
            text += f" ({PAPERS[paper][figure][LANGUAGES.index(language)]:g})"
        return text


def all_tables(lab: Experiments, earlier: str) -> str:
    """A row whose models are not wanted is taken from the `earlier` tables."""

    def table(title: str, rows: Sequence[Row], digits: int = 1, languages: Sequence[str] = LANGUAGES) -> str:
        def line(row: Row) -> list[str]:
            if row.system is None or lab.has(row.system):
                return [f"| {row.label} | {' | '.join(row.cell(each, digits) for each in languages)} |"]
            own = earlier.partition(f"### {title}\n")[2].partition("###")[0].split("\n")
            return [line for line in own if line.startswith(f"| {row.label} |")]

        lines = [f"### {title}", "", f"| | {' | '.join(languages)} |", "|---|" + "--:|" * len(languages)]
        return "\n".join(lines + [text for row in rows for text in line(row)])

    def counted(label: str, path: str, paper: str | None = None) -> Row:
        return Row(label, None, lambda each: [reduce(getitem, path.split("."), lab.statistics(each))], paper)

    def measured(label: str, system: str, path: str, paper: str | None = None) -> Row:
        def values(language: str) -> list[float]:
            return [reduce(getitem, path.split("."), lab.report(system, language, seed)) for seed in seeds(language)]

        return Row(label, system, values, paper)

    def real(label: str, system: str, paper: str | None = None, output: str = "text") -> Row:
        def values(language: str) -> list[float]:
            return [lab.real_scores(system, language, seed, output)["bleu"] for seed in seeds(language)]

        return Row(label, system, values, paper)

    def once(label: str, system: str, path: str, paper: str | None = None) -> Row:
        return Row(label, system, lambda each: [reduce(getitem, path.split("."), lab.report(system, each, 1))], paper)

    def deep(label: str, task: str, track: str = "t2", is_built_in: bool = False) -> Row:
        return Row(label, DEEP_MODEL, lambda each: [lab.deep_scores(task, track, each, is_built_in)["bleu"]])

    def pipelines(metric: str) -> list[Row]:
        systems = [
            ("BinLin", "binlin", f"binlin.{metric}"),
            ("System 1", "system1", f"ax.system1_{metric}"),
            ("System 1, ALL", "system1-all", f"ax.system1_all_{metric}"),
            ("System 2", "ax-pairwise", f"ax.system2_{metric}"),
            ("System 2, ALL", "system2-all", f"ax.system2_all_{metric}"),
        ]
        return [measured(label, system, f"text.{metric}", paper) for label, system, paper in systems]

    uncased, cased = "accuracy.uncased.percent", "accuracy.cased.percent"
    networks = [("MorphMLP", "mlp", "mlp"), ("MorphRNNSoft", "ax-seq2seq", "soft"), ("MorphRNNHard", "binlin", "hard")]
    data = [
        counted("training words", "words"),
        counted("unique features", "unique_features", "binlin.features"),
        *(
            counted(f"unknown {kind}", f"dev.unknown_{kind}.count", f"binlin.unknown_{kind}")
            for kind in ("lemmas", "forms", "characters")
        ),
    ]
    inflection = [
        measured("LEMMA", "lemma", uncased, "binlin.lemma"),
        measured("MAJOR", "major", uncased, "binlin.major"),
        *(measured(label, system, uncased, f"binlin.{key}") for label, system, key in networks),
        measured("rules", "ax-pairwise", uncased, "ax.rules"),
    ]
    with_case = [measured(label, system, cased, f"binlin.{key}_cased") for label, system, key in networks]
    by_class = [
        measured(tag, "ax-pairwise", f"accuracy.by_upos.{tag}.percent", f"ax.rules_{tag}")
        for tag in ("NOUN", "ADJ", "VERB")
    ]
    ordering = [
        measured("RAND", "rand", "order", "binlin.rand_bleu"),
        measured("SynMLP, insertion", "binlin", "order"),
        measured("SynMLP, easy-first", "easy-first", "order"),
        measured("SynMLP, best order", "best", "order"),
        measured("System 1", "system1", "order"),
        measured("System 2", "ax-pairwise", "order"),
    ]
    other_metrics = [
        measured("NIST", "binlin", "text.nist", "binlin.nist"),
        measured("CIDEr", "binlin", "text.cider"),
        measured("character DIST", "binlin", "text.char_dist"),
    ]
    shared_task = [
        real("RAND", "rand"),
        real("BinLin", "binlin", "binlin.bleu"),
        real("BinLin, words joined by spaces", "binlin", "binlin.bleu", output="words"),
        real("System 1", "system1", "ax.system1_bleu"),
        real("System 2", "ax-pairwise", "ax.system2_bleu"),
    ]
    at_paper_size = [
        once("SynMLP: BLEU on lemmas", "paper-synmlp", "order"),
        once("MorphMLP: word accuracy, ignoring case", "paper-mlp", uncased, "binlin.mlp"),
        once("MorphMLP: word accuracy, with case", "paper-mlp", cased, "binlin.mlp_cased"),
    ]
    deep_track = [
        deep("SR'19, against tokens", "sr19"),
        deep("SR'18, against raw text", "sr18"),
        deep("SR'19, shallow input", "sr19", "t1"),
        deep("SR'19, built-in model", "sr19", is_built_in=True),
        deep("SR'18, built-in model", "sr18", is_built_in=True),
    ]
    tables = [
        table("The real SR'18 dev input: BLEU against raw text", shared_task, languages=REAL_INPUTS),
        table("The data (BinLin, Table 1)", data, digits=0),
        table("Inflection: word accuracy, ignoring case (BinLin, Table 2; AX, Table 4)", inflection, digits=2),
        table("Inflection: word accuracy, with case (BinLin, Table 2)", with_case, digits=2),
        table("Rule-based inflection by part of speech (AX, Table 4)", by_class),
        table("Ordering: BLEU on lemmas (BinLin, Table 4)", ordering),
        table("Whole systems: BLEU against raw text (BinLin, Table 5; AX, Tables 1 and 2)", pipelines("bleu")),
        table("Whole systems: token DIST against raw text (the same tables)", pipelines("dist")),
        table("BinLin by other metrics, against raw text (BinLin, Table 5)", other_metrics, digits=2),
        table("BinLin's networks at the paper's size", at_paper_size, digits=2, languages=["en"]),
        table("The deep track", deep_track, digits=2, languages=["en", "fr"]),
    ]
    return "\n\n".join(tables)
