"""A second `check` gives the first one's result only while nothing that it read has changed."""

import os

import pytest

from scopeatlas.cli import gate

FILES = {
    "AGENTS.md": "See [a](docs/a.md) and `src/a.py`. Run `npm run lint`.\n",
    "docs/a.md": "Text.\n",
    "src/a.py": "x = 1\n",
    "package.json": '{"scripts": {"lint": "true"}}',
}


@pytest.fixture
def scans(monkeypatch, tmp_path):
    monkeypatch.setenv("SCOPEATLAS_CACHE", str(tmp_path / "cache"))
    calls, run_gate = [], gate.run_gate
    monkeypatch.setattr(gate, "run_gate", lambda *arguments: calls.append(1) or run_gate(*arguments))
    return calls


def same_size_and_time(made):
    before = (made.path / "package.json").stat()
    made.write({"package.json": FILES["package.json"].replace("lint", "tidy")})
    os.utime(made.path / "package.json", ns=(before.st_atime_ns, before.st_mtime_ns))


def test_an_unchanged_repository_is_not_scanned_again(repo, scans):
    made = repo(FILES | {"CLAUDE.md": "@gone.md\n"})
    first = made.run("check")
    assert (made.run("check"), first.code, len(scans)) == (first, 1, 1)
    assert made.run("check", "--fail-on", "never").code == 0


@pytest.mark.parametrize(
    "change",
    [
        same_size_and_time,
        lambda made: made.remove("docs/a.md"),
        lambda made: made.remove("docs/a.md").link({"docs/a.md": "../.."}),
        lambda made: made.remove("src/a.py").commit(),
        lambda made: made.write({"new/CLAUDE.md": "@gone.md\n"}),
        lambda made: made.write({"scopeatlas.toml": "max-tokens = 1\n"}),
    ],
)
def test_any_change_gives_what_a_run_without_cache_gives(repo, scans, monkeypatch, change):
    made = repo(FILES)
    before = made.run("check")
    change(made)
    after = made.run("check")
    monkeypatch.setenv("SCOPEATLAS_CACHE", "")
    assert before != after == made.run("check")


def test_settings_outside_the_repository_count(repo, scans, tmp_path):
    made, settings = repo(FILES), tmp_path / "settings.toml"
    codes = []
    for budget in (900, 1):
        settings.write_text(f"max-tokens = {budget}\n")
        codes.append(made.run("check", "--config", settings).code)
    assert codes == [0, 1]
