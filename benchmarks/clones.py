"""Clones that a benchmark may change."""

import subprocess
from pathlib import Path


def git(folder: Path, *arguments: str | Path) -> str:
    command = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def clone_into(folder: Path, repository: Path) -> None:
    git(folder, "clone", "-q", "--shared", "--no-checkout", repository.resolve(), ".")
    git(folder, "read-tree", "HEAD")
    # A clone that lacks its largest files says so, and checks the others out.
    subprocess.run(["git", "checkout-index", "--all", "--index"], cwd=folder, capture_output=True)
