"""Measures what `check` misses, on any repository and without labels.

In a clone, one commit renames a sample of the things that the instruction files name in backticks. A rename is caught
when a new error or warning stands on a line that names it, and repaired when that diagnostic has an edit to the new
name. The things are found by plain patterns, not by Scopeatlas, so that its blind spots are counted.
"""

import argparse
import json
import posixpath
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clones import clone_into, git

SCOPEATLAS = Path(sys.executable).with_name("scopeatlas")
GUIDE = re.compile(r"(?:^|/)(?:AGENTS|CLAUDE|GEMINI)\.md$|^\.\w+/(?:rules/.+\.mdc?|skills/[^/]+/SKILL\.md)$")
CODE = re.compile(r"\.(?:[jt]sx?|py|go|rs|java|kt|cs|rb|php)$")
DECLARED = re.compile(r"\b(?:class|const|def|fn|func|function|interface|struct|type) (\w*[a-z][A-Z_]\w+)")
READ_FROM_ENVIRONMENT = re.compile(r"(?i:env\w*)\W{1,3}([A-Z]+_[A-Z_]+)")
RUN = re.compile(r"\b(?:make|p?npm(?: run)?|yarn(?: run)?|bun run) (\w+[:-][\w:-]+)")
SAYS_IT_IS_GONE = re.compile(r"(?i)deprecated|legacy|no longer|removed|renamed")
KINDS = ("path", "task", "symbol", "variable")


class Thing(NamedTuple):
    kind: str
    name: str


def mentions(texts: dict[str, str]) -> dict[Thing, set[tuple[str, int]]]:
    code = "\n".join(text for name, text in texts.items() if CODE.search(name))
    declared, variables = Counter(DECLARED.findall(code)), set(READ_FROM_ENVIRONMENT.findall(code))
    manifests = "\n".join(text for name, text in texts.items() if name.endswith(("package.json", "Makefile")))
    tasks = set(re.findall(r'(?m)^\s*"?([\w:-]+)"?:', manifests))
    found = defaultdict(set)
    for guide in filter(GUIDE.search, texts):
        for number, line in enumerate(texts[guide].split("\n"), 1):
            for span in [] if SAYS_IT_IS_GONE.search(line) else re.findall(r"`([^`]+?)(?:\(\))?`", line):
                places = (span, posixpath.join(posixpath.dirname(guide), span))
                things = [Thing("path", path) for path in places if "/" in span and path in texts and CODE.search(path)]
                things += (Thing("task", task) for task in RUN.findall(span) if task in tasks)
                if span in variables or declared[span] == 1:
                    things.append(Thing("variable" if span in variables else "symbol", span))
                for thing in things:
                    found[thing].add((guide, number))
    return found


def rename(clone: Path, texts: dict[str, str], new_names: dict[Thing, str]) -> None:
    words = {thing.name: new for thing, new in new_names.items() if thing.kind != "path"}
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, words)) or '(?!)'})(?![:-]?\w)")
    for name, text in texts.items():
        if not name.endswith((".md", ".mdc", ".mdx")) and any(word in text for word in words):
            (clone / name).write_bytes(pattern.sub(lambda match: words[match[0]], text).encode("latin-1"))
    for thing, new in new_names.items():
        if thing.kind == "path":
            git(clone, "mv", thing.name, Path(thing.name).with_stem(new))
    git(clone, "commit", "-qam", "Rename")


def faults(clone: Path) -> dict[str, dict]:
    output = subprocess.run([SCOPEATLAS, "check", "--format", "json"], cwd=clone, capture_output=True).stdout
    return {item["id"]: item for item in json.loads(output)["report"]["diagnostics"] if item["severity"] != "info"}


def trial(repository: Path, each: int, seed: int) -> Iterator[tuple[Thing, bool, bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        clone_into(clone := Path(scratch), repository)
        files = (name for name in git(clone, "ls-files", "-z").split("\0")[:-1] if not (clone / name).is_symlink())
        texts = {name: (clone / name).read_bytes().decode("latin-1") for name in files if (clone / name).is_file()}
        named, chance = mentions(texts), random.Random(seed)
        by_kind = ([thing for thing in sorted(named) if thing.kind == kind] for kind in KINDS)
        sample = [thing for things in by_kind for thing in chance.sample(things, min(each, len(things)))]
        new_names = {thing: f"renamed_{thing.kind}_{number}_x" for number, thing in enumerate(sample)}
        if not sample:
            return
        known = faults(clone)
        rename(clone, texts, new_names)
        new = [item for key, item in faults(clone).items() if key not in known]
        for thing, name in new_names.items():
            about = (item for item in new if posixpath.basename(thing.name) in item["message"])
            own = [one for one in about if named[thing] & {(at["path"], at["startLine"]) for at in one["sources"]}]
            yield thing, bool(own), any(name in edit.get("text", "") for one in own for edit in one.get("edits", ()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path, help="full clones; they are not changed")
    parser.add_argument("--each", type=int, default=10, help="the most renames of one kind in one repository")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    counts = Counter[tuple[str, str]]()
    for repository in arguments.repositories:
        for thing, is_caught, is_repaired in trial(repository, arguments.each, arguments.seed):
            for kind in (thing.kind, "all"):
                counts.update({(kind, "renamed"): 1, (kind, "caught"): is_caught, (kind, "repaired"): is_repaired})
            if not is_caught:
                print(f"missed in {repository.name}: {thing.kind} {thing.name}")
    for kind in (*KINDS, "all"):
        print(f"{kind}:", ", ".join(f"{counts[kind, word]} {word}" for word in ("renamed", "caught", "repaired")))


if __name__ == "__main__":
    main()
