#!/usr/bin/env python3
"""Compare the values of plans with those of Node's Intl, in every language.

Needs Node, and the program built with `--release`. Where the two carry different releases of CLDR, they may differ.
"""

import argparse
import json
import subprocess
from pathlib import Path

BINLIN = Path(__file__).resolve().parent.parent / "target/release/binlin"
LOCALES = {lang: lang for lang in ("ar", "cs", "de", "en", "es", "fi", "fr", "it", "nl", "ru")} | {"pt": "pt-PT"}
AMOUNTS = ["0", "1", "2", "5", "11", "21", "100", "1.5", "1.0", "-3", "0.25", "1234", "1234.5", "12345", "1000000"]
CURRENCIES = ["EUR", "USD", "GBP", "CZK", "RUB", "BRL", "CHF", "JPY", "SAR", "KWD"]
UNITS = {
    "mm": "millimeter", "cm": "centimeter", "m": "meter", "km": "kilometer", "in": "inch", "ft": "foot", "yd": "yard",
    "mi": "mile", "g": "gram", "kg": "kilogram", "oz": "ounce", "lb": "pound", "ml": "milliliter", "l": "liter",
    "gal": "gallon", "ms": "millisecond", "s": "second", "min": "minute", "h": "hour", "km/h": "kilometer-per-hour",
    "mph": "mile-per-hour", "m/s": "meter-per-second", "°C": "celsius", "°F": "fahrenheit", "°": "degree",
    "kB": "kilobyte", "MB": "megabyte", "GB": "gigabyte", "TB": "terabyte",
}  # fmt: skip
INTL = """
const { locale, plans, units } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const tag = `${locale}-u-ca-gregory-nu-latn`;
const number = (text, options) => {
  const digits = text.split(".")[1]?.length ?? 0;
  const fraction = options.currency ? {} : { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat(tag, { ...fraction, ...options }).format(options.style == "percent" ? text / 100 : text);
};
const moment = (text, options) => new Intl.DateTimeFormat(tag, { timeZone: "UTC", ...options }).format(new Date(text));
const write = (plan) =>
  plan.number ? number(plan.number, {})
  : plan.percent ? number(plan.percent, { style: "percent" })
  : plan.money ? number(plan.money, { style: "currency", currency: plan.currency })
  : plan.measure ? number(plan.measure, { style: "unit", unit: units[plan.unit] })
  : plan.date ? moment(plan.date, { dateStyle: "long" })
  : moment(`2026-01-01T${plan.time}Z`, { timeStyle: "short" });
console.log(JSON.stringify({ cldr: process.versions.cldr, texts: plans.map(write) }));
"""
# The marks of direction are left out, and Node writes a plain space for a narrow one in a time.
SPACES = str.maketrans({"\u200e": None, "\u200f": None, "\u061c": None, "\u202f": " ", "\u00a0": " "})


def values() -> list[dict[str, str]]:
    plans = [{kind: amount} for kind in ("number", "percent") for amount in AMOUNTS]
    plans += [{"money": amount, "currency": currency} for amount in AMOUNTS for currency in CURRENCIES]
    plans += [{"measure": amount, "unit": unit} for amount in AMOUNTS for unit in UNITS]
    plans += [{"date": f"2026-{month:02}-{day:02}"} for month in range(1, 13) for day in (1, 2, 23)]
    return plans + [{"time": f"{hour:02}:{minute:02}"} for hour in (0, 1, 9, 12, 13, 23) for minute in (0, 30)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--node", default="node", help="the Node program")
    args = parser.parse_args()
    plans = values()
    for lang, locale in sorted(LOCALES.items()):
        request = json.dumps({"locale": locale, "plans": plans, "units": UNITS})
        intl = json.loads(subprocess.check_output([args.node, "-e", INTL], input=request, encoding="utf-8"))
        command = [str(BINLIN), "realize", "--lang", lang, "--format", "json"]
        lines = subprocess.check_output(command, input=json.dumps(plans), encoding="utf-8").split("\n")[:-1]
        # The value is the first word of its tree. The grammar may have put an article before it.
        ours = [json.loads(line)["words"][0]["form"] for line in lines]
        rows = zip(plans, ours, intl["texts"], strict=True)
        misses = [(plan, own, other) for plan, own, other in rows if own.translate(SPACES) != other.translate(SPACES)]
        print(f"{lang}: {len(plans) - len(misses)} of {len(plans)} equal those of CLDR {intl['cldr']}")
        kinds = {plan.get("unit") or plan.get("currency") or next(iter(plan)): texts for plan, *texts in misses}
        for kind, (own, other) in kinds.items():
            print(f"  {kind}: {own} | {other}")


if __name__ == "__main__":
    main()
