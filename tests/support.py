"""Small repositories and the command line, for tests."""

import io
import json
import os
import subprocess
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import NamedTuple

import scopeatlas
from scopeatlas.cli.main import main

EARLIER = "2025-06-01T12:00:00Z"
LATER = "2026-06-01T12:00:00Z"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Repo:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """`files` maps paths to text or bytes."""
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def link(self, symlinks):
        for name, target in symlinks.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).symlink_to(target)
        return self

    def remove(self, *names):
        for name in names:
            (self.path / name).unlink()
            for folder in (self.path / name).parents:
                if folder == self.path or any(folder.iterdir()):
                    break
                folder.rmdir()
        return self

    def git(self, *arguments, date=LATER):
        environment = os.environ | {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(
            command, cwd=self.path, env=environment, check=True, capture_output=True, text=True
        ).stdout

    def commit(self, message="Update", date=LATER):
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message, date=date)
        return self

    def analyze(self, **options):
        return scopeatlas.analyze(self.path, **options)

    def diagnostics(self, code):
        return [diagnostic for diagnostic in self.analyze().diagnostics if diagnostic.code == code]

    def reported(self, code):
        """One `severity path:line` per diagnostic of a rule."""
        return [f"{diagnostic.severity} {diagnostic.sources[0]}" for diagnostic in self.diagnostics(code)]

    def run(self, *arguments):
        """Runs a command in this process, from the repository's root."""
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.path), redirect_stdout(out), redirect_stderr(err):
            code = main([str(argument) for argument in arguments])
        return Outcome(code, out.getvalue(), err.getvalue())


def make_repo(path, files, *, symlinks=None, removed=None, renamed=None, aged=()):
    """A git repository whose last commit deleted `removed` and moved `renamed` (old path to new).

    The `aged` files were last changed a year before the others.
    """
    repo = Repo(path)
    past = (removed or {}) | {old: files[new] for old, new in (renamed or {}).items()}
    if past or aged:
        repo.write(past | {name: files[name] for name in aged}).commit("Start", EARLIER).remove(*past)
    return repo.write(files).link(symlinks or {}).commit()
