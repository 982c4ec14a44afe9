#!/usr/bin/env python3
"""Measure the ratios of docs/performance.md, each side by side with its yardstick.

Needs Linux, an idle machine with two cores, and `pip install conllu pyrealb`.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINLIN = ROOT / "target/release/binlin"
REALIZE = [BINLIN, "realize", "--lang", "en"]
PARSERS = ["--release", "--locked", "--manifest-path", ROOT / "benches/parsers/Cargo.toml"]
PARSERS += ["--target-dir", ROOT / "target/parsers"]
PARSE_IN_PYTHON = "import conllu, sys\nfor _ in conllu.parse_incr(open(sys.argv[1], encoding='utf-8')): pass"
PYREALB = """
from pyrealb import *
loadEn()
def realize():
    return S(NP(D("the"), N("child").n("p")), VP(V("eat").t("ps"), NP(D("a"), A("enormous"), N("apple")))).realize()
"""
REPEATED = """
import statistics, timeit
print(realize().strip(), statistics.median(timeit.repeat(realize, number=1, repeat=1000)), sep="\\t")
"""
# A shared machine changes its pace from second to second, so short measurements need many turns.
ROUNDS = 25

Command = Sequence[object]


def output(command: Command, **environment: str) -> str:
    parts = [str(part) for part in command]
    return subprocess.check_output(parts, cwd=ROOT, env=os.environ | environment, encoding="utf-8")


def timed(commands: Sequence[Command], repeats: int) -> list[float]:
    """The median wall time of each command. They take turns, so that drift affects all alike."""

    def once(command: Command) -> float:
        start = time.perf_counter()
        subprocess.run([str(part) for part in command], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    rounds = [[once(command) for command in commands] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def report(name: str, first: float, second: float, goal: str = "") -> None:
    cells = [name, f"{1000 * first:.5g} ms", f"{1000 * second:.5g} ms", f"{first / second:.2f}", goal]
    print(f"| {' | '.join(filter(None, cells))} |", flush=True)


def check(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"it does not hold that {claim}")


def loading(folder: Path) -> None:
    commands: dict[str, Command] = {}
    for trees in sorted(ROOT.glob("tests/data/everyday-*.jsonl")):
        language = trees.stem.removeprefix("everyday-")
        (folder / language).write_text(trees.read_text("utf-8").partition("\n")[0], "utf-8")
        commands[language] = [BINLIN, "realize", "--lang", language, folder / language]
    theirs, *ours = timed([[sys.executable, "-c", "import conllu"], *commands.values()], ROUNDS)
    times = dict(zip(commands, ours, strict=True))
    for language in dict.fromkeys(["en", max(times, key=times.__getitem__)]):
        name = "English" if language == "en" else f"the slowest language (`{language}`)"
        report(f"load {name} and realize one tree / `import conllu`", times[language], theirs, "< 1")


def whole_process(dev: Path, train: Path) -> None:
    # `--threads 1` still reads on a thread of its own, so both sides are held to one core.
    one_core = ["taskset", "-c", min(os.sched_getaffinity(0))]
    commands = [[*one_core, *REALIZE, dev, "--threads", 1], [*one_core, sys.executable, "-c", PARSE_IN_PYTHON, dev]]
    ours, theirs = timed(commands, ROUNDS)
    report("realize dev / parse it in Python", ours, theirs, "≤ 1.2")

    commands = [[*REALIZE, train, "--threads", threads] for threads in (1, 2)]
    check(output(commands[0]) == output(commands[1]), "one and two threads write the same")
    ours, theirs = timed(commands, 3)
    report("train file, one thread / two", ours, theirs, "≥ 1.7")


def one_by_one(dev: Path) -> None:
    """Each tree is sent only once the last has been answered, so none can be batched or kept waiting."""
    command = [str(part) for part in REALIZE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as program:
        assert program.stdin and program.stdout
        lines = []
        for block in dev.read_text("utf-8").split("\n\n")[:-1]:
            print(block, end="\n\n", file=program.stdin, flush=True)
            lines.append(program.stdout.readline())
    check("".join(lines) == output([*REALIZE, dev]), "sentences come out the same alone and in batches")


def streaming(train: Path) -> None:
    tenfold = train.with_name("tenfold")
    tenfold.write_bytes(train.read_bytes() * 10)
    start = time.perf_counter()
    with subprocess.Popen([str(part) for part in (*REALIZE, tenfold)], stdout=subprocess.PIPE) as program:
        assert program.stdout
        peak = "unknown"
        while program.stdout.read(1 << 16):
            status = Path(f"/proc/{program.pid}/status").read_text().splitlines()
            peak = next((f"{int(line.split()[1]) / 1000:.0f} MB" for line in status if "VmHWM" in line), peak)
    elapsed = time.perf_counter() - start
    check(program.returncode == 0, "the tenfold file is realized")
    report(f"ten train files (peak memory {peak}) / one", elapsed, timed([[*REALIZE, train]], 3)[0], "≤ 11; < 150 MB")


def latency(cases: Path, folder: Path) -> None:
    program, finnish = BINLIN.parent / "examples/latency", folder / "finnish"
    lines = cases.read_text("utf-8").splitlines()
    finnish.write_text("\n".join(line for line in lines if json.loads(line)["lang"] == "fi"), "utf-8")
    commands: list[Command] = [[program], [sys.executable, "-c", PYREALB + REPEATED], [program, "fi", finnish]]
    rounds = [[line.split("\t") for own in commands for line in output(own).splitlines()] for _ in range(ROUNDS)]
    check(len({text for text, _ in rounds[0][:3]}) == 1, "the tree, the plan and pyrealb give the same sentence")
    tree, plan, theirs, slowest = (statistics.median(float(own[row][1]) for own in rounds) for row in range(4))
    report("one tree / pyrealb", tree, theirs, "≤ 0.5")
    report("one plan / pyrealb", plan, theirs, "≤ 0.5")
    report("the slowest Finnish tree / that English one", slowest, tree, "≤ 5")


def parsers(treebank: Path, folder: Path) -> None:
    with gzip.open(treebank, "rt", encoding="utf-8") if treebank.suffix == ".gz" else treebank.open() as lines:
        rows = [line.split("\t") for line in lines]
    plain = [row if len(row) < 10 else [*row[:8], "_", row[9]] for row in rows if len(row) < 10 or row[0].isdigit()]
    (folder / "plain").write_text("".join("\t".join(row) for row in plain), "utf-8")
    run = ["cargo", "run", "--quiet", *PARSERS, "--", "--bench", "--warm-up-time", 0.5, "--measurement-time", 2]
    output(run, CONLLU_FILE=str(folder / "plain"), CRITERION_HOME=str(folder))
    estimates = folder.glob("parse/*/new/estimates.json")
    times = {path.parts[-3]: json.loads(path.read_text())["median"]["point_estimate"] / 1e9 for path in estimates}
    ours = times.pop("binlin")
    fastest = min(times, key=times.__getitem__)
    report(f"fastest other parser (`{fastest}`) / ours", times[fastest], ours, "≥ 2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the train file of UD_English-EWT")
    parser.add_argument("dev", type=Path, help="its dev file")
    parser.add_argument("cases", type=Path, help="JSON lines with `lang` and `tree`, of which the Finnish are timed")
    args = parser.parse_args()
    output(["cargo", "build", "--release", "--bin", "binlin", "--example", "latency"])
    output(["cargo", "build", *PARSERS])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        train, dev = folder / "train", folder / "dev"
        for gold, scrambled in ((args.train, train), (args.dev, dev)):
            output([BINLIN, "scramble", gold.resolve(), "-o", scrambled])
        print("| | First | Second | Ratio | Goal |\n|---|--:|--:|--:|---|")
        whole_process(dev, train)
        loading(folder)
        one_by_one(dev)
        streaming(train)
        latency(args.cases, folder)
        parsers(args.train, folder)


if __name__ == "__main__":
    main()
