import os
import subprocess
import sys

import pytest

import scopeatlas


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "COMMAND"),
        (["chekc"], "'check'"),
        (["check", "--max-tokens", "-1"], "whole number"),
        (["check", "--format", "xml"], "sarif"),
        (["check", "--nope"], "--nope"),
        (["check", "--root", "AGENTS.md"], "not a folder"),
        (["check", "--config", "none.toml"], "none.toml"),
        (["check", "--baseline", "none.json"], "--write-baseline"),
        (["check", "--baseline", "AGENTS.md"], "not a baseline"),
        (["inspect", "missing\npath"], "does not exist"),
        (["inspect", "..", "--root", "."], "outside the root"),
        (["inspect", "--agent", "cluade"], "'claude'"),
        (["inspect", "--launch", "AGENTS.md"], "not a folder"),
        (["explain", "stale-pth"], "'stale-path'"),
    ],
)
def test_bad_usage_gets_one_line(repo, arguments, advice):
    outcome = repo({"AGENTS.md": "Tabs.\n"}).run(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert advice in outcome.err


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ("max-token = 1", "'max-tokens'"),
        ('agents = ["codecs"]', "'codex'"),
        ('[rules]\nstale-paht = "off"', "'stale-path'"),
        ('[[suppress]]\npaths = ["a"]\nrules = ["deadglob"]\nreason = "x"', "'dead-glob'"),
        ('[[budgets]]\nmax-tokens = 1\npath = "nowhere"', "does not exist"),
    ],
)
def test_a_misspelt_setting_is_refused_with_the_nearest_name(repo, settings, advice):
    outcome = repo({"AGENTS.md": "Tabs.\n", "scopeatlas.toml": settings}).run("check")
    assert outcome.code == 2
    assert advice in outcome.err


def test_the_api_gives_what_the_commands_give(repo):
    made = repo({"AGENTS.md": "[x](gone.md)\n", "a/AGENTS.md": "Tabs.\n"})
    analysis, report = made.analyze(), made.run("check", "--format", "json").json["report"]
    assert [item.id for item in analysis.diagnostics] == [item["id"] for item in report["diagnostics"]]
    assert analysis.chain("codex", "a").tokens == report["tokenEstimate"]["total"]
    with pytest.raises(scopeatlas.ScopeatlasError, match="not in the repository"):
        analysis.chain("codex", "../a")


def test_the_api_takes_an_absolute_path_inside_the_root(repo):
    made = repo({"AGENTS.md": "Hi.\n", "a/AGENTS.md": "Tabs.\n"})
    analysis = made.analyze()
    assert analysis.chain("codex", str(made.path / "a"), str(made.path)) == analysis.chain("codex", "/a", ".")
    with pytest.raises(scopeatlas.ScopeatlasError, match="not in the repository"):
        analysis.chain("codex", str(made.path.parent / "a"))


def test_the_locale_and_the_folders_name_change_nothing(repo, tmp_path):
    made = repo({"café/AGENTS.md": "See `src/old.py`.\n"}, removed={"src/old.py": "1\n"})
    expected = made.run("check").out
    folder = made.path.rename(tmp_path / os.fsdecode(b"d\xe9p\xf4t"))
    ascii_locale = os.environ | {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-m", "scopeatlas", "check"], cwd=folder, env=ascii_locale, capture_output=True
    )
    assert "was deleted in" in expected
    assert done.stdout.decode() == expected


@pytest.mark.parametrize("closed", [">&-", "2>&-", ">&- 2>&-"])
def test_a_closed_stream_still_gives_the_exit_code(repo, closed):
    made = repo({"AGENTS.md": "[a](gone.md)"})
    command = f'"{sys.executable}" -m scopeatlas check {closed}'
    done = subprocess.run(command, shell=True, cwd=made.path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
