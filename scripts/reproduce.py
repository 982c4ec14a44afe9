#!/usr/bin/env python3
"""Train and score every system of the two papers, and write the tables of docs/results.md.

It can be stopped at any time; run it again to go on. docs/results.md describes the data folder.
"""

import argparse
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from experiments import ALL, MODELS, MULTILINGUAL_MODELS, SYSTEMS, TREEBANKS, Experiments, seeds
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
    return parser.parse_args()


def write_tables(tables: str) -> None:
    page = ROOT / "docs" / "results.md"
    before, _, rest = page.read_text("utf-8").partition(START)
    page.write_text(f"{before}{START}\n\n{tables}\n\n{END}{rest.partition(END)[2]}", "utf-8")
    print(f"wrote {page}")


def main() -> None:
    args = parse_arguments()
    lab = Experiments(args.program or ROOT / "target/release/binlin", args.data, args.runs / args.size, args.size)
    for path in (lab.treebank(language, split) for language in TREEBANKS for split in ("train", "dev")):
        if not path.is_file():
            raise SystemExit(f"{path} is missing; docs/results.md describes the data folder")
    if not args.program:
        subprocess.run(["cargo", "build", "--release", "--bin", "binlin"], cwd=ROOT, check=True)
    lab.runs.mkdir(parents=True, exist_ok=True)

    runs = [(language, seed) for language in TREEBANKS for seed in seeds(language)]
    models = [(name, ALL, seed) for name in MULTILINGUAL_MODELS for seed in seeds(ALL)]
    models += [(name, *run) for name in MODELS for run in runs]
    with ThreadPoolExecutor(args.jobs) as pool:
        list(pool.map(lambda job: lab.train(*job), models))
        list(pool.map(lambda job: lab.report(*job), [(name, *run) for name in SYSTEMS for run in runs]))
    write_tables(all_tables(lab))


if __name__ == "__main__":
    main()
