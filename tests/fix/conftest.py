import os
import subprocess
from collections import Counter

import pytest


def snapshot(root):
    files = (file for file in root.rglob("*") if ".git" not in file.parts and (file.is_symlink() or file.is_file()))
    return {
        file.relative_to(root).as_posix(): f"-> {os.readlink(file)}"
        if file.is_symlink()
        else file.read_bytes().decode()
        for file in files
    }


@pytest.fixture
def patched():
    """Applies the patch that a command prints, and gives each file that changed: None for one that is gone."""

    def apply(project, *command):
        before = snapshot(project.path)
        if patch := project.run(*command).out:
            subprocess.run(["git", "apply"], cwd=project.path, input=patch.encode(), check=True, capture_output=True)
        after = snapshot(project.path)
        return {path: after.get(path) for path in {*before, *after} if before.get(path) != after.get(path)}

    return apply


@pytest.fixture
def fixed(patched):
    """What `fix` changes. Its diagnostics must be gone, no other may appear, and a second `fix` must be empty."""

    def fix(project):
        unrepaired = [item for item in project.analyze().diagnostics if not item.edits]
        changed = patched(project, "fix")
        left = project.analyze().diagnostics
        assert Counter(item.code for item in left) <= Counter(item.code for item in unrepaired)
        assert {item.code for item in unrepaired} - {item.code for item in left} <= {"parity-gap"}
        # An id holds its file's name, so that of a renamed file changes.
        assert None in changed.values() or {item.id for item in left} <= {item.id for item in unrepaired}
        assert project.run("fix").out == ""
        return changed

    return fix
