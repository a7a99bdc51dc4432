"""Compares the public interface with the lists in release/surface/. `--write` renews them.

A line that has gone is a break, and a new line is a new promise. The lists hold what the manual, `--help` and the
library's reference show. It needs the wheel installed.
"""

import inspect
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import ninefold
import ninefold.dask
import ninefold.results

ROOT = Path(__file__).parents[1]
MINI = "1.3..4.22..3.3.1"
AMBIGUOUS = "1234............"
CLASHING = "11.............."
KILLER = str(ROOT / "examples/killer.json")
CLASSIC = str(ROOT / "examples/classic.json")
# Runs that between them print every kind of record.
RUNS = [
    ["solve", MINI, AMBIGUOUS, "1234 unreadable"],
    ["count", MINI],
    ["count", "--estimate", AMBIGUOUS],
    ["check", MINI, "--answer", "1.33.4.22..3.3.1"],
    ["analyze", MINI, AMBIGUOUS, CLASHING],
    ["hint", MINI],
    ["hint", MINI, "--progress", "143..4.22..3.3.1"],
    ["explain", KILLER],
    ["grade", CLASSIC, "--fields", "se,time_p80,symmetry"],
    ["techniques"],
    ["describe", MINI],
    ["fingerprint", MINI],
    ["generate", "--size", "4", "--seed", "1"],
    ["daily", "--size", "4", "--date", "2028-02-29"],
]
# Each crate's items that `ninefold` shows.
RUST_CRATES = {"ninefold": "", "ninefold_solver": r"^(?!.*Watch).*::(Limits|Answer|Goal|Status|solve_lines)\b"}
# The keys within these are listed elsewhere, or are words.
OPAQUE = {"puzzle", "grade", "rules", "request"}


def cargo(*arguments: str) -> str:
    environment = os.environ | {"RUSTDOC": str(ROOT / "release/rustdoc-json")}
    return subprocess.check_output(["cargo", *arguments], cwd=ROOT, env=environment, text=True)


def rust() -> Iterator[str]:
    cargo("doc", "--quiet", "--locked", "--no-deps")
    for crate, shown in RUST_CRATES.items():
        items = cargo("run", "--quiet", "--locked", "--package=rust-api", f"target/doc/{crate}.json").splitlines()
        # Other traits that the compiler adds come and go with its version.
        yield from (item for item in items if re.search(shown, item) and not re.search("Freeze|Unpin|Unwind", item))


def documented(lines: Iterator[str]) -> Iterator[str]:
    """The lines whose last name is in the manual."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    words = {word for page in pages for word in re.findall(r"\w+", page.read_text())}
    return (line for line in lines if re.findall(r"\w+", re.split(r"=| is | at ", line)[0])[-1] in words)


def python() -> Iterator[str]:
    for module in (ninefold, ninefold.dask, ninefold.results):
        defined = [name for name, item in vars(module).items() if getattr(item, "__module__", 0) == module.__name__]
        for name in getattr(module, "__all__", defined):
            yield from python_item(f"{module.__name__}.{name}", getattr(module, name))


def python_item(name: str, item: object) -> Iterator[str]:
    yield name
    if inspect.isclass(item):
        yield from (f"{name} is {base.__name__}" for base in item.__bases__ if base is not object)
        yield from (f"{name}.{key}" for key in inspect.get_annotations(item) if not key.startswith("_"))
        for key in vars(item):
            if not key.startswith("_") or key == "__init__":
                yield from python_item(f"{name}.{key}", getattr(item, key))
    elif inspect.isroutine(item):
        for place, parameter in enumerate(inspect.signature(item).parameters.values()):
            position = f" at {place}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
            yield f"{name}({parameter.replace(annotation=parameter.empty)}){position}"


def output(*arguments: str) -> str:
    return subprocess.run([sys.executable, "-m", "ninefold", *arguments], capture_output=True, text=True).stdout


def flags() -> Iterator[str]:
    commands = output("--help").split("Commands:")[1].split("Options:")[0]
    for command in re.findall(r"^  (?!help)(\w+)", commands, re.M):
        yield command
        for names, value in re.findall(r"^ {2,6}((?:-\w, )?--[\w-]+)( <)?", output(command, "--help"), re.M):
            yield from (f"{command} {name}{' VALUE' if value else ''}" for name in names.split(", "))


def keys(path: str, value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from keys(path, item)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from keys(f"{path}.{key}", None if key in OPAQUE else member)


def json_keys() -> Iterator[str]:
    for run in RUNS:
        yield from keys(run[0], [json.loads(line) for line in output(*run, "--json").splitlines()])
    # A Rust test holds the API to the requests in its page.
    for line in re.findall(r'^\{"op".*', (ROOT / "docs/api.md").read_text(), re.M):
        request = json.loads(line)
        reply = json.loads(ninefold._native.call(line, (None, 1)))
        if "ok" in reply:
            yield from keys(f"api {request['op']} request", request)
        yield from keys(f"api {request['op']} reply", reply)


def differences(file: Path, lines: set[str]) -> list[str]:
    stored = set(file.read_text().splitlines())
    return [f"BREAK: {line}" for line in sorted(stored - lines)] + [f"new: {line}" for line in sorted(lines - stored)]


if __name__ == "__main__":
    lists = {"rust": rust(), "python": documented(python()), "flags": flags(), "json": documented(json_keys())}
    files = {ROOT / f"release/surface/{name}.txt": set(lines) for name, lines in lists.items()}
    if sys.argv[1:] == ["--write"]:
        for file, lines in files.items():
            file.write_text("".join(f"{line}\n" for line in sorted(lines)))
    elif found := [line for file, lines in files.items() for line in differences(file, lines)]:
        sys.exit("\n".join([*found, "Mend each break. To accept additions, run release/surface.py --write."]))
