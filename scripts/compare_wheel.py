#!/usr/bin/env python3
"""Time the wheel beside pyrealb, for docs/performance.md.

Needs an idle machine, and `pip install pyrealb ./bindings/python`.
"""

import argparse
import statistics
import sys

from compare_speed import PYREALB, REPEATED, ROUNDS, check, output, report, timed

WHEEL = """
import binlin
english = binlin.Realizer("en")
def realize():
    subject = {"noun": "child", "plural": True, "article": "definite"}
    apple = {"noun": "apple", "article": "indefinite", "adjectives": ["enormous"]}
    return english.realize({"verb": "eat", "tense": "past", "subject": subject, "object": apple}).text
"""


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| | binlin | pyrealb | Ratio |\n|---|--:|--:|--:|")
    ours, theirs = timed([[sys.executable, "-c", f"{code}realize()"] for code in (WHEEL, PYREALB)], ROUNDS)
    report("start Python, import, and make a first sentence", ours, theirs)
    commands = [[sys.executable, "-c", code + REPEATED] for code in (WHEEL, PYREALB)]
    rounds = [[output(command).split("\t") for command in commands] for _ in range(ROUNDS)]
    check(rounds[0][0][0] == rounds[0][1][0], "both give the same sentence")
    ours, theirs = (statistics.median(float(own[row][1]) for own in rounds) for row in range(2))
    report("one more sentence", ours, theirs)


if __name__ == "__main__":
    main()
