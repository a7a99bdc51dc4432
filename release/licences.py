"""Compares THIRD-PARTY.md with the crates that the program and the wheel are built from. `--write` renews it."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "THIRD-PARTY.md"
FONTS = ROOT / "crates/ninefold/src/render/print/font"
CODEMIRROR = ROOT / "crates/ninefold-web/app/vendor/codemirror.js"
MODEL = """It was trained on the Sudoku Dataset of Baptiste Wicht and Jean Hennebert (CC BY 4.0), on MNIST by
Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0), and on the open fonts that docs/scanning.md lists.
Its weights are under CC BY-SA 4.0."""
# Of the licences that a crate offers, ninefold takes the first here. Each has words that only its text has.
LICENCES = {
    "MIT": "Permission is hereby granted, free of charge, to any",
    "Zlib": "Altered source versions must be plainly marked",
    "BSD-3-Clause": "endorse or promote products",
    "BSD-2-Clause": "Redistributions in binary form must reproduce",
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION",
    "Unicode-3.0": "UNICODE LICENSE V3",
    "CC0-1.0": "CC0 1.0 Universal",
}
COPYRIGHT = re.compile(r"^\W*(Copyright (?:\([cC]\) |© )?(?!\[|\{|<|and |notice|License|\([cC]\) [\[<]).*\w.*)$", re.M)


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def linked_crates() -> list[dict[str, Any]]:
    tree = cargo("tree", "--package=ninefold-py", "--edges=normal,no-proc-macro", "--target=all", "--prefix=none")
    linked = {(name, version) for name, version in re.findall(r"^(\S+) v(\S+)", tree, re.M)}
    crates = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    found = [crate for crate in crates if crate["source"] and (crate["name"], crate["version"]) in linked]
    return sorted({crate["name"]: crate for crate in found}.values(), key=lambda crate: str(crate["name"]))


def taken(crate: dict[str, Any]) -> list[str]:
    choices = [re.split(r"[\s/()]+", term) for term in crate["license"].split(" AND ")]
    names = [next((name for name in LICENCES if name in choice), None) for choice in choices]
    if None in names:
        sys.exit(f"{crate['name']} is under {crate['license']}, which {Path(__file__).name} does not list")
    return [name for name in names if name]


def texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    # The C code that a crate bundles has its own authors.
    files = sorted(folder.iterdir()) + sorted(folder.glob("c_src/*/*/LICENSE"))
    named = [file for file in files if file.name.upper().startswith(("LICEN", "COPY", "NOTICE")) and file.is_file()]
    return [file.read_text(errors="replace") for file in named]


def page() -> str:
    crates = linked_crates()
    rows: list[str] = []
    terms: dict[str, str] = {}
    for crate in crates:
        holders = sorted({" ".join(line.split()) for text in texts(crate) for line in COPYRIGHT.findall(text)})
        notice = "; ".join(holders) or f"Its authors, at {crate['repository']}"
        rows.append(f"| {crate['name']} | {', '.join(taken(crate))} | {notice.replace('<', '&lt;')} |")
        for name in taken(crate):
            for text in texts(crate):
                if LICENCES[name] in " ".join(text.split()) and len(text) < len(terms.get(name, text + " ")):
                    terms[name] = text
    if lacking := {name for crate in crates for name in taken(crate)} - terms.keys():
        sys.exit(f"no crate carries the text of {', '.join(sorted(lacking))}")
    sections = {name: COPYRIGHT.sub("", terms[name]) for name in sorted(terms)}
    sections["The scanner's model"] = MODEL
    sections["CodeMirror"] = CODEMIRROR.read_text().removeprefix("/*!").partition("*/")[0]
    sections["The font Inter"] = "\n".join(file.read_text() for file in sorted(FONTS.glob("*.txt")))
    return "\n".join(
        [
            "# Third-party licences\n",
            "The program and the wheel hold the font Inter, a trained model, CodeMirror and, depending on the",
            "platform, code from these crates.",
            "`release/licences.py --write` writes this page.\n",
            "| Crate | Licence | Copyright |\n|---|---|---|",
            *rows,
            *(f"\n## {name}\n\n```text\n{text.strip()}\n```" for name, text in sections.items()),
            "",
        ]
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["--write"]:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        sys.exit("THIRD-PARTY.md is out of date; run release/licences.py --write")
