"""Fails if modules import each other in a ring. A folder counts as one module among its siblings."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
Module = tuple[str, ...]


def paths(tree: str) -> Iterator[Module]:
    """The paths that the tree of a `use` spells out."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in re.findall(r"\bas \w+|\w+|[{},*]", tree + ","):
        if token == "{":
            prefixes.append(path)
        elif token in ",}":
            if len(path) > len(prefixes[-1]):
                yield path
            if token == "}":
                prefixes.pop()
            path = prefixes[-1]
        elif not token.startswith("as "):
            path += (token,)


def absolute(path: Module, here: Module) -> Module:
    if path[0] == "crate":
        return path[1:]
    while path and path[0] in ("super", "self"):
        here, path = here[: -1 if path[0] == "super" else None], path[1:]
    return here + path


def imports(source: Path) -> dict[Module, list[Module]]:
    """What each file names, without its comments and tests."""
    found = {}
    for file in source.rglob("*.rs"):
        here = tuple(part for part in file.relative_to(source).with_suffix("").parts if part not in ("mod", "lib"))
        if "tests" not in here:
            code = re.sub(r"//.*", "", file.read_text()).split("\nmod tests {")[0]
            trees = re.findall(r"^ *(?:pub\S* )?use ([^;]+);", code, re.M)
            trees += re.findall(r"\b(?:crate|super)(?:::\w+)+", code)
            found[here] = [absolute(path, here) for tree in trees for path in paths(tree)]
    return found


def rings(source: Path) -> Iterator[str]:
    named = imports(source)
    brought = {here + path[-1:]: path for here, all_paths in named.items() for path in all_paths}
    siblings: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for here, all_paths in named.items():
        for path in all_paths:
            # An item that a parent passes on belongs to the file that defines it.
            for _ in range(len(here) + 1):
                path = path if path in named else brought.get(path, path)
            depth = next((at for at, (a, b) in enumerate(zip(here, path, strict=False)) if a != b), None)
            if depth is not None and path[: depth + 1] in named:
                siblings[here[:depth]][here[depth]].add(path[depth])
    for parent, graph in siblings.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield f"{source.relative_to(ROOT).joinpath(*parent)}: {' imports '.join(reversed(error.args[1]))}"


if __name__ == "__main__":
    if found := [ring for source in sorted(ROOT.glob("crates/*/src")) for ring in rings(source)]:
        sys.exit("\n".join(found))
