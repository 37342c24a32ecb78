import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from built_site import Site, build


@pytest.fixture
def project(repo):
    return repo({"AGENTS.md": "Use tabs.\n", "docs/guide.md": "A guide.\n"})


def test_it_writes_the_default_folder_and_never_scans_it(project):
    code, out, err = project.run("build")
    assert (code, out) == (0, "")
    assert "1 file, " in err
    first = Site(project.path / "scopeatlas-site").files
    assert {"index.html", "report.html", ".nojekyll", "data/findings.json", "data/context-inventory.json"} <= set(first)
    project.run("build")
    assert Site(project.path / "scopeatlas-site").files == first
    assert build(project).files == first


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["-o", "docs"], "is not empty"),
        (["-o", "."], "holds the input"),
        (["-o", ".."], "holds the input"),
        (["-o", "AGENTS.md"], "is not a folder"),
        (["-o", "AGENTS.md/site"], "AGENTS.md"),
        (["--theme", "nowhere"], "is not a folder"),
        (["--intro", "nowhere.md"], "nowhere.md"),
        (["--base-url", "example.invalid"], "is not an address"),
        (["--since", "no-such-tag"], "no-such-tag"),
    ],
)
def test_bad_usage_gets_one_line_and_changes_nothing(project, flags, said):
    code, _, err = project.run("build", *flags)
    assert (code, err.count("\n")) == (2, 1)
    assert said in err
    assert project.git("status", "--porcelain") == ""


def test_the_repository_cannot_send_the_default_output_elsewhere(project, tmp_path):
    code, _, err = project.link({"scopeatlas-site": tmp_path / "elsewhere"}).run("build")
    assert (code, (tmp_path / "elsewhere").exists()) == (2, False)
    assert "symlink" in err


def test_the_title_and_intro_are_shown(project, tmp_path):
    (tmp_path / "intro.md").write_bytes("\ufeff# Café rules\r\n\r\nAsk *us*.\r\n".encode())
    site = build(project, "--no-js", "--title", "The Shop", "--intro", tmp_path / "intro.md")
    for page in (site.page("index.html"), site.page("report.html")):
        assert "<h1>The Shop</h1>" in page.source
        assert "<h2>Café rules</h2><p>Ask <em>us</em>.</p>" in page.source


@pytest.mark.parametrize(("content", "said"), [("é".encode("cp1252"), "not UTF-8"), (b"a" * 70_000, "limit")], ids=len)
def test_an_unusable_intro_is_refused_with_the_cause(project, tmp_path, content, said):
    (tmp_path / "intro.md").write_bytes(content)
    code, _, err = project.run("build", "--intro", tmp_path / "intro.md")
    assert code == 2
    assert said in err


def test_progress_shows_on_a_terminal_only(project):
    assert "Writing" not in project.run("build", "--no-js").err
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "scopeatlas", "build", "--no-js"]
    with subprocess.Popen(command, cwd=project.path, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(screen, 65_536):
                shown += chunk
    os.close(screen)
    assert b"Writing" in shown
    assert b"100%" in shown
