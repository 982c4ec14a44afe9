#!/usr/bin/env python3
"""Compare `binlin scramble --deep` with a shared task's own deep-track (T2) file of the same sentences.

Words are matched by their lemma and that of their head. Dummy subjects are left out.
"""

import argparse
import gzip
import subprocess
from collections import Counter
from pathlib import Path

BINLIN = Path(__file__).resolve().parent.parent / "target/release/binlin"


def arcs(conllu: str) -> Counter[tuple[int, str, str, str]]:
    """The number of each word's sentence, its lemma, that of its head, and its label."""
    found = Counter[tuple[int, str, str, str]]()
    for number, block in enumerate(conllu.strip().split("\n\n")):
        rows = [line.split("\t") for line in block.split("\n") if line[:1].isdigit()]
        lemmas = {row[0]: row[1] for row in rows}
        found.update((number, row[1], lemmas.get(row[6], ""), row[7]) for row in rows if row[1] != "_")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="the sentences, in CoNLL-U")
    parser.add_argument("official", type=Path, help="their T2 file, gzipped")
    args = parser.parse_args()
    ours = arcs(subprocess.check_output([BINLIN, "scramble", "--deep", args.treebank], encoding="utf-8"))
    theirs = arcs(gzip.decompress(args.official.read_bytes()).decode())
    our_nodes, their_nodes = (Counter(arc[:3] for arc in own.elements()) for own in (ours, theirs))
    shared = (our_nodes & their_nodes).total()
    print(f"{shared / theirs.total():.2%} of their words are ours, and {shared / ours.total():.2%} of ours are theirs")
    print(f"{(ours & theirs).total() / theirs.total():.2%} of their words also have our label")


if __name__ == "__main__":
    main()
