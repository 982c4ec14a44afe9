#!/usr/bin/env python3
"""Compare every combination of tense, negation, voice, aspect and question with pyrealb, in English and French.

Needs `pip install pyrealb`, and the program built with `--release`. The verbs and nouns are model-written.
"""

import argparse
import itertools
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyrealb  # type: ignore[import-untyped, import-not-found, unused-ignore]

BINLIN = Path(__file__).resolve().parent.parent / "target/release/binlin"
GOAL = 0.99
TRANSITIVE = {
    "en": "accept begin break bring build buy catch change check choose copy cut delete deliver draw eat find forget "
    "hide hold keep lose open pay plan read reject see sell send show steal stop take try watch win write",
    "fr": "accepter acheter annuler appeler attendre changer choisir comprendre construire découvrir écrire envoyer "
    "essayer faire finir jeter lire livrer mettre modifier offrir oublier ouvrir payer perdre prendre recevoir "
    "remplacer suivre vendre vérifier voir",
}
INTRANSITIVE = {
    "en": "arrive come die fall go lie run sit sleep swim travel wait",
    "fr": "arriver courir dormir entrer mourir naître partir rester tomber travailler venir voyager",
}
# A subject and an object, each with whether it is plural.
PAIRS = {
    "en": [(("player", False), ("card", True)), (("child", True), ("message", False))],
    "fr": [(("client", False), ("carte", True)), (("fille", True), ("message", False))],
}
SWITCHES = ("negated", "passive", "perfect", "progressive", "question")
Noun = tuple[str, bool]


@dataclass(frozen=True)
class Case:
    lang: str
    verb: str
    subject: Noun
    object: Noun | None
    tense: str
    switches: frozenset[str]

    def plan(self) -> dict[str, Any]:
        plan: dict[str, Any] = {"verb": self.verb, "tense": self.tense, **dict.fromkeys(self.switches, True)}
        for role, noun in (("subject", self.subject), ("object", self.object)):
            if noun:
                plan[role] = {"noun": noun[0], "plural": noun[1], "article": "definite"}
        return plan

    def french_tense(self) -> str:
        """pyrealb names French tenses one by one. These are the ones that a plan's switches stand for."""
        if "perfect" in self.switches:
            return {"present": "pc", "past": "pq", "future": "fa"}[self.tense]
        return {"present": "p", "past": "i" if "progressive" in self.switches else "pc", "future": "f"}[self.tense]

    def by_pyrealb(self) -> str:
        def phrase(noun: Noun) -> Any:
            article = pyrealb.D("the" if self.lang == "en" else "le")
            return pyrealb.NP(article, pyrealb.N(noun[0]).n("p" if noun[1] else "s"))

        kinds: dict[str, bool | str] = {"neg": "negated" in self.switches, "pas": "passive" in self.switches}
        kinds["int"] = "yon" if "question" in self.switches else False
        if self.lang == "en":
            tense = {"present": "p", "past": "ps", "future": "f"}[self.tense]
            kinds |= {"perf": "perfect" in self.switches, "prog": "progressive" in self.switches}
        else:
            tense = self.french_tense()
        objects = [phrase(self.object)] if self.object else []
        sentence = pyrealb.S(phrase(self.subject), pyrealb.VP(pyrealb.V(self.verb).t(tense), *objects))
        return str(sentence.typ(kinds).realize())


def cases(lang: str) -> Iterator[Case]:
    for verbs, has_object in ((TRANSITIVE, True), (INTRANSITIVE, False)):
        options = itertools.product(verbs[lang].split(), PAIRS[lang], ("present", "past", "future"))
        for (verb, (subject, thing), tense), on in itertools.product(options, itertools.product((0, 1), repeat=5)):
            switches = frozenset(itertools.compress(SWITCHES, on))
            if has_object or "passive" not in switches:
                yield Case(lang, verb, subject, thing if has_object else None, tense, switches)


def plain(text: str) -> str:
    return re.sub(r"\s+(?=\?)", "", " ".join(text.split()))


def compare(lang: str) -> bool:
    (pyrealb.loadEn if lang == "en" else pyrealb.loadFr)()
    own = list(cases(lang))
    plans = "".join(json.dumps(case.plan()) + "\n" for case in own)
    lines = subprocess.check_output([BINLIN, "realize", "--lang", lang], input=plans, encoding="utf-8").splitlines()
    differences = defaultdict[str, list[str]](list)
    for case, line in zip(own, lines, strict=True):
        if (ours := plain(line)) != (theirs := plain(case.by_pyrealb())):
            differences[case.verb].append(f"{ours} | {theirs}")
    same = len(own) - sum(map(len, differences.values()))
    share = same / len(own)
    print(f"{lang}: {same} of {len(own)} are the same ({share:.2%})")
    for verb, texts in differences.items():
        print(f"  {len(texts)} with {verb}, as in: {texts[0]}")
    return share >= GOAL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", choices=PAIRS, action="append", help="only this language")
    args = parser.parse_args()
    outcomes = [compare(lang) for lang in args.lang or PAIRS]
    if not all(outcomes):
        raise SystemExit(f"under {GOAL:.0%} are the same")


if __name__ == "__main__":
    main()
