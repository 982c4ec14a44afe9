"""Rewrite a treebank in the conventions of another, by what the other does with the same forms."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

FORM, LEMMA, UPOS, XPOS, FEATS, DEPREL = 1, 2, 3, 4, 5, 7
CLOSED = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}

Row = list[str]
Sentence = list[Row]
Analysis = tuple[str, str, frozenset[str]]


def read(path: Path) -> list[Sentence]:
    """The sentences of a gzipped CoNLL-U file. A comment is a row of one column."""
    blocks = gzip.decompress(path.read_bytes()).decode("utf-8").split("\n\n")
    return [[line.split("\t") for line in block.strip("\n").split("\n")] for block in blocks if block.strip()]


def write(path: Path, sentences: Iterable[Sentence]) -> None:
    path.write_text("".join("".join("\t".join(row) + "\n" for row in rows) + "\n" for rows in sentences), "utf-8")


def words(sentences: Iterable[Sentence]) -> list[Row]:
    return [row for rows in sentences for row in rows if row[0].isdigit()]


def features(row: Row) -> frozenset[str]:
    return frozenset(row[FEATS].split("|")) - {"_"}


def name(item: str) -> str:
    return item.partition("=")[0]


class Conventions:
    """The lemmas, tags and features that a treebank gives to each form."""

    def __init__(self, treebank: list[Sentence]) -> None:
        self.analyses: defaultdict[tuple[str, ...], Counter[Analysis]] = defaultdict(Counter)
        rows = words(treebank)
        for row in rows:
            form = row[FORM].lower()
            for key in (form,), (form, row[UPOS]), (form, row[UPOS], row[DEPREL]):
                self.analyses[key][row[LEMMA], row[UPOS], features(row)] += 1
        self.names = {(row[UPOS], name(item)) for row in rows for item in features(row)}
        self.relations = {row[DEPREL] for row in rows}
        self.xpos = {row[XPOS] for row in rows}
        self.capitalises_names = sum(1 if row[LEMMA].istitle() else -1 for row in rows if row[UPOS] == "PROPN") > 0

    def analysis(self, row: Row) -> Analysis | None:
        """The commonest analysis of this form that contradicts none of the word's features."""
        form, own = row[FORM].lower(), features(row)
        keys: list[tuple[str, ...]] = [(form, row[UPOS], row[DEPREL]), (form, row[UPOS])]
        if row[UPOS] in ("DET", "PART"):
            keys.append((form,))
        for key in keys:
            known = self.analyses.get(key, Counter())
            has_lemma = any(lemma == row[LEMMA] for lemma, _, _ in known)
            for (lemma, upos, theirs), _ in known.most_common():
                agrees = len({name(item) for item in own | theirs}) == len(own | theirs)
                if agrees and (lemma == row[LEMMA] or not has_lemma) and "Typo=Yes" not in theirs:
                    return lemma, upos, theirs
        return None

    def convert(self, sentences: list[Sentence]) -> list[Sentence]:
        sentences = [rows for rows in sentences if all(row[LEMMA] != "_" for row in words([rows]))]
        rows = words(sentences)
        keeps_xpos = sum(row[XPOS] in self.xpos for row in rows) > 0.95 * len(rows)
        analyses = [self.analysis(row) for row in rows]
        # An unknown form gets the features that known forms with its own mostly turned out to have.
        usual: defaultdict[tuple[str, frozenset[str]], Counter[str]] = defaultdict(Counter)
        for row, analysis in zip(rows, analyses, strict=True):
            if analysis:
                usual[row[UPOS], features(row)].update(analysis[2] | {""})
        for row, analysis in zip(rows, analyses, strict=True):
            counts = usual[row[UPOS], features(row)]
            items = features(row) | {item for item, count in counts.items() if item and count > 0.9 * counts[""] > 4}
            if analysis and row[UPOS] != "PROPN":
                row[LEMMA], row[UPOS] = analysis[:2]
                items = analysis[2] if row[UPOS] in CLOSED else analysis[2] | features(row)
            elif row[UPOS] == "PROPN" and self.capitalises_names and row[FORM].istitle() and row[LEMMA].islower():
                row[LEMMA] = row[LEMMA].capitalize()
            kept = (item for item in items if (row[UPOS], name(item)) in self.names or item == "Typo=Yes")
            row[FEATS] = "|".join(sorted(kept, key=str.lower)) or "_"
            row[XPOS] = row[XPOS] if keeps_xpos else "_"
            row[DEPREL] = row[DEPREL] if row[DEPREL] in self.relations else row[DEPREL].partition(":")[0]
        return sentences
