"""Builds the example repository's site: `python tests/example.py OUT [FLAG...]`.

The repository is a temporary copy of the fixture with a scripted history, so the site is the same everywhere.
"""

import os
import sys
import tempfile
from pathlib import Path

from support import Repo

FIXTURE = Path(__file__).parent / "fixtures" / "example"
OLD_PATH, NEW_PATH = "packages/money/src/format.ts", "packages/money/src/amounts.ts"


def example_repo(path):
    """Three commits, of which the last two leave the instructions behind."""
    files = {
        file.relative_to(FIXTURE).as_posix(): file.read_text("utf-8") for file in FIXTURE.rglob("*") if file.is_file()
    }
    first = {name: text for name, text in files.items() if name != NEW_PATH} | {
        OLD_PATH: files[NEW_PATH],
        "package.json": files["package.json"].replace("check-types", "typecheck"),
        "apps/web/package.json": files["apps/web/package.json"].replace("^19.1.0", "^18.3.1"),
    }
    repo = Repo(path).write(first).commit("Start Larder", "2026-01-12T09:00:00Z")
    repo.git("tag", "v1.0.0")
    repo.remove(OLD_PATH).write({NEW_PATH: files[NEW_PATH]}).commit("Rename the money module", "2026-03-02T09:00:00Z")
    repo.git("tag", "v1.1.0")
    return repo.write(files).commit("Upgrade React and rename the type check", "2026-04-20T09:00:00Z")


def build_example(out, *flags):
    with tempfile.TemporaryDirectory() as scratch:
        return example_repo(Path(scratch, "larder")).run(
            "build", "-o", Path(out).absolute(), "--since", "v1.0.0", *flags
        )


if __name__ == "__main__":
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", SCOPEATLAS_CACHE="")
    os.environ.pop("SOURCE_DATE_EPOCH", None)
    outcome = build_example(*sys.argv[1:])
    print(outcome.out, outcome.err, sep="", end="")
    sys.exit(outcome.code)
