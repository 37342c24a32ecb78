import json
from pathlib import Path

import pytest

from scopeatlas.compare import snapshot, stored

# Written by 0.1.0 for FILES, less its findings. Never regenerate it: every release must read such files.
VERSION_1 = Path(__file__).parent / "findings-v1.json"
FILES = {
    "AGENTS.md": "# Shop\n\nServe the café first.\n\nRead [this](guide.md) and [that](plan.md).\n\n"
    "```sh\nls  -l\n```\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "guide.md": "Keep prices in cents.\n",
    "api/AGENTS.md": "- Validate input.\n",
    "api/app.ts": "",
    ".claude/rules/ts.md": "---\npaths:\n  - '**/*.ts'\n---\nAvoid casts.\n",
    ".claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ship a release\n---\nTag the commit.\n",
}


def saved(project, tmp_path, *flags):
    assert project.run("build", "-o", tmp_path / "site", "--no-js", *flags).code == 0
    return tmp_path / "site/data/findings.json", tmp_path / "site/report.html"


def test_a_version_1_report_still_matches_the_files_it_was_made_from(repo):
    result = repo(FILES).run("diff", VERSION_1, "--format", "json").json
    assert not any(result["files"].values())
    assert (result["chains"], result["diagnostics"]["fixed"]) == ([], [])
    assert "broken-reference" not in [item["code"] for item in result["diagnostics"]["new"]]


def test_a_version_1_report_shows_an_edit(repo):
    project = repo(FILES | {"AGENTS.md": FILES["AGENTS.md"].replace("first", "last")})
    result = project.run("diff", VERSION_1, "--format", "json").json
    assert result["instructions"] == {
        "gained": [{"path": "AGENTS.md", "line": 3, "text": "Serve the café last."}],
        "lost": [{"path": "AGENTS.md", "line": 3, "text": "Serve the café first."}],
    }


def test_a_report_of_either_kind_stands_in_for_its_revision(repo, tmp_path):
    project = repo(FILES | {"guide.md": "Quote `/*END_FINDINGS_JSON*/` and `</script>` freely.\n"})
    sides = ["HEAD", *saved(project, tmp_path)]
    project.write({"guide.md": "Quote nothing.\n", "plan.md": "Plan.\n"}).remove("api/AGENTS.md")
    results = [project.run("diff", side, "--format", "json").json for side in sides]
    assert [result.pop("old")["label"] for result in results] == ["HEAD", "findings.json", "report.html"]
    assert results[0] == results[1] == results[2]
    assert results[0]["diagnostics"]["fixed"]


def test_no_source_keeps_hashes_that_still_compare(repo, tmp_path):
    sentence = "Always serve the regular customers before anyone else.\n"
    project = repo({"AGENTS.md": f"{sentence}\nKeep this.\n", "api/AGENTS.md": f"{sentence}\nOther.\n"})
    findings, _ = saved(project, tmp_path, "--no-source")
    assert "regular customers" not in json.dumps(json.loads(findings.read_bytes())["scopeatlas"])
    result = project.write({"AGENTS.md": "Keep this.\n"}).run("diff", findings, "--format", "json").json
    assert result["instructions"] == {"gained": [], "lost": [{"path": "AGENTS.md", "line": 1, "text": None}]}
    assert "no text is available for 1 instruction" in project.run("diff", findings).out


def test_only_loaded_files_keep_their_text_past_the_budget(repo, monkeypatch):
    monkeypatch.setattr(snapshot, "UNLOADED_TEXT_BUDGET", 30)
    files = repo(FILES).analyze().snapshot["files"]
    assert [file["path"] for file in files if not all(text for _, _, text in file["instructions"])] == ["guide.md"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace('"schemaVersion"', '"addedLater": [], "schemaVersion"').encode(),
    ],
)
def test_a_bom_and_unknown_keys_do_no_harm(tmp_path, save):
    (tmp_path / "copy.json").write_bytes(save(VERSION_1.read_text("utf-8")))
    assert stored.read_snapshot(tmp_path / "copy.json") == stored.read_snapshot(VERSION_1)


def altered(**fields):
    document = json.loads(VERSION_1.read_bytes())
    return json.dumps(document | {"scopeatlas": document["scopeatlas"] | fields}).encode()


def test_other_rules_are_told_apart_within_one_version(repo, tmp_path):
    (tmp_path / "old.json").write_bytes(altered(rulesetVersion=1))
    assert "different rules (Scopeatlas 0.1.0, rule set 1, and" in repo(FILES).run("diff", tmp_path / "old.json").out


BAD_REPORTS = {
    "newer Scopeatlas (format 2": lambda: altered(schemaVersion=2, files="another shape"),
    "there is no format 0": lambda: altered(schemaVersion=0),
    "refers to a file": lambda: altered(files=[]),
    "refers to a listing": lambda: altered(listings=[]),
    "$.agents": lambda: altered(agents=7),
    "is damaged": lambda: VERSION_1.read_bytes()[:200],
    "download or build it again": lambda: b'{"a":' + b"[" * 100_000,
    "ends in the middle": lambda: b"<html><script>/*FINDINGS_JSON*/{",
    "is not UTF-8": lambda: VERSION_1.read_text("utf-8").encode("utf-16"),
    "is not a report": lambda: b"",
    "give a findings.json": lambda: b'{"name": "package"}',
    "holds findings but no scan": lambda: b'{"findings": []}',
}


@pytest.mark.parametrize("message", BAD_REPORTS)
def test_a_bad_report_is_refused_with_its_cause(repo, message):
    outcome = repo({"old.json": BAD_REPORTS[message]()}).run("diff", "old.json")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.err


def test_a_huge_report_is_refused(repo, monkeypatch):
    monkeypatch.setattr(stored, "MAX_REPORT_BYTES", 100)
    assert "the limit for a report" in repo(FILES).run("diff", VERSION_1).err
