#!/usr/bin/env python3
"""Run the shell commands that the READMEs and the manual show.

They run in a scratch folder, in which the toy treebank stands in for each treebank that they name.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "crates/binlin-cli/README.md", *sorted(ROOT.glob("docs/*.md"))]
# These are steps of .ci/run, or take from minutes to hours.
RUN_ELSEWHERE = (".ci/run", "cargo test", "cargo bench", "pip install", "rustup ", "npm ")


def commands(page: Path) -> Iterator[tuple[str, str | None]]:
    """Each command, and its output if a text block follows it."""
    pattern = r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?"
    for block in re.finditer(pattern, page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        *earlier, last = block[1].replace("\\\n", " ").splitlines()
        yield from ((command, None) for command in earlier)
        yield last, block[2]


def prepare(command: str, scratch: Path) -> None:
    for name in re.findall(r"[\w./-]+\.conllu", command):
        if not (scratch / name).exists():
            shutil.copy(ROOT / "examples/data/toy-treebank.conllu", scratch / name)


def check(command: str, expected: str | None, scratch: Path) -> None:
    folder = ROOT if command.startswith(("cargo ", "scripts/")) else scratch
    if command.startswith("scripts/"):
        # They need real treebanks and up to an hour.
        command = f"{command.split()[0]} --help"
    prepare(command if folder == scratch else "", scratch)
    environment = {**os.environ, "PATH": f"{ROOT / 'target/release'}{os.pathsep}{os.environ['PATH']}"}
    shell = ["bash", "-o", "pipefail", "-c", command]
    result = subprocess.run(shell, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0 or expected not in (None, result.stdout):
        raise SystemExit(f"failed: {command}\n{result.stdout}{result.stderr}")
    print(f"ok: {command}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder in ("examples", "crates/binlin-grammar/languages"):
            shutil.copytree(ROOT / folder, scratch / folder)
        for command, expected in (pair for page in PAGES for pair in commands(page)):
            if not command.startswith(RUN_ELSEWHERE):
                check(command, expected, scratch)


if __name__ == "__main__":
    main()
