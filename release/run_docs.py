"""Runs the `sh` and `python` blocks of the README and the docs, each page in a scratch folder of its own.

`ninefold` must be on the PATH, and importable. Blocks that build or never end are marked `shell` instead.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
INTERPRETERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def failures(page: Path) -> int:
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")
        for language, code in BLOCK.findall(page.read_text()):
            command = [*INTERPRETERS[language], code]
            ended = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
            if ended.returncode != 0:
                print(f"{page.name}: exit code {ended.returncode} from\n{code}{ended.stderr.decode()}")
                failed += 1
    return failed


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> int:
    broken = 0
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            print(f"{page.name}: {path}#{anchor} does not exist")
            broken += 1
    return broken


if __name__ == "__main__":
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    sys.exit(sum(failures(page) + broken_links(page) for page in pages) > 0)
