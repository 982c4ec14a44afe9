#!/usr/bin/env python3
"""Train and score every system of the two papers, and write the tables of docs/results.md.

It can be stopped at any time; run it again to go on. docs/results.md describes the data folder.
"""

import argparse
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from experiments import (
    ALL,
    DEEP_MODEL,
    DEEP_TREEBANKS,
    MODELS,
    MULTILINGUAL_MODELS,
    PAPER_MODELS,
    SYSTEMS,
    TREEBANKS,
    Experiments,
    seeds,
)
from tables import all_tables

ROOT = Path(__file__).resolve().parent.parent
START, END = "<!-- tables: written by scripts/reproduce.py -->", "<!-- end of tables -->"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ud/ and sr/")
    parser.add_argument("--size", choices=["small", "paper"], default="small", help="of BinLin's networks")
    parser.add_argument("--jobs", type=int, default=2, help="how many commands run at once, each on one core")
    parser.add_argument("--runs", type=Path, default=ROOT / "runs", help="where models and scores are kept")
    parser.add_argument("--program", type=Path, help="a binlin program to use, rather than building one")
    names = [*MODELS, *PAPER_MODELS, DEEP_MODEL]
    parser.add_argument("--only", nargs="+", choices=names, default=[], help="keep the rows of all other models")
    return parser.parse_args()


def write_tables(lab: Experiments) -> None:
    page = ROOT / "docs" / "results.md"
    before, _, rest = page.read_text("utf-8").partition(START)
    earlier, _, after = rest.partition(END)
    page.write_text(f"{before}{START}\n\n{all_tables(lab, earlier)}\n\n{END}{after}", "utf-8")
    print(f"wrote {page}")


def main() -> None:
    args = parse_arguments()
    program = args.program or ROOT / "target/release/binlin"
    lab = Experiments(program, args.data, args.runs / args.size, args.size, frozenset(args.only))
    for path in (lab.treebank(language, split) for language in TREEBANKS for split in ("train", "dev")):
        if not path.is_file():
            raise SystemExit(f"{path} is missing; docs/results.md describes the data folder")
    if not args.program:
        subprocess.run(["cargo", "build", "--release", "--bin", "binlin"], cwd=ROOT, check=True)
    lab.runs.mkdir(parents=True, exist_ok=True)

    runs = [(language, seed) for language in TREEBANKS for seed in seeds(language)]
    models = [(name, ALL, seed) for name in MULTILINGUAL_MODELS for seed in seeds(ALL)]
    models += [(name, *run) for name in MODELS for run in runs]
    models += [(name, "en", 1) for name in PAPER_MODELS]
    reports = [(name, *run) for name in SYSTEMS if name not in PAPER_MODELS and lab.has(name) for run in runs]
    with ThreadPoolExecutor(args.jobs) as pool:
        list(pool.map(lambda job: lab.train(*job), [job for job in models if lab.has(job[0])]))
        list(pool.map(lab.train_deep, DEEP_TREEBANKS if lab.has(DEEP_MODEL) else []))
        list(pool.map(lambda job: lab.report(*job), reports))
    write_tables(lab)


if __name__ == "__main__":
    main()
