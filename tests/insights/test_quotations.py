"""A second reader's findings count only with quotations that stand in the files."""

import json
import re
from pathlib import Path

import pytest

from insight_support import insight, report, scan, valid
from support import Repo

FORM = (Path(__file__).parents[2] / "plugin/skills/second-reader/references/report.md").read_text("utf-8")
OLDER, NEWER = "Put all indexes of a feature into one migration.", "Each index needs a migration of its own."
FILES = {"AGENTS.md": f"# Rules\n\n{OLDER}\n", "db/AGENTS.md": f"{NEWER}\n"}


def judged(*quotations, **fields):
    evidence = [{"location": location, "snippet": snippet} for location, snippet in quotations]
    return insight("CAS-101", evidence=evidence, **fields)


def of_reader(*insights):
    return {"metadata": {"data_source": "agent_context", "second_reader": True}, "insights": [*insights]}


@pytest.fixture
def folder(tmp_path):
    def folder(*reports):
        return Repo(tmp_path / "reports").write({f"{n}.json": json.dumps(each) for n, each in enumerate(reports)}).path

    return folder


@pytest.fixture
def example(folder):
    """The report that the skill shows."""
    return folder(json.loads(re.search(r"```json\n(.*?)```", FORM, re.S)[1]))


def fates(result):
    return {fate: number for fate, number in result.document["metadata"]["second_reader"].items() if number}


def judgements(result):
    return [finding for finding in result.document["findings"] if finding.get("second_reader")]


def test_a_finding_is_kept_and_expires_when_its_text_is_mended(repo, example):
    project = repo(FILES)
    result = scan(project, reports=example)
    assert [item["snippet"] for finding in judgements(result) for item in finding["evidence"]] == [OLDER, NEWER]
    assert result.remarks == ["Second reader: 1 kept, 0 invented, 0 expired, 0 unverified."]
    project.write({"AGENTS.md": "# Rules\n"})
    assert fates(scan(project, reports=example)) == {"expired": 1}
    mended = scan(project.commit().remove("db/AGENTS.md").commit(), reports=example)
    assert (fates(mended), judgements(mended)) == ({"expired": 1}, [])


@pytest.mark.parametrize(
    ("location", "snippet", "fate"),
    [
        ("AGENTS.md:3", "Put all indexes into one migration.", "invented"),
        ("AGENTS.md:3", NEWER, "invented"),
        ("nowhere.md:3", OLDER, "invented"),
        ("AGENTS.md:3", "", "unverified"),
        ("AGENTS.md:3", "all", "unverified"),
        ("", OLDER, "unverified"),
        ("../AGENTS.md:3", OLDER, "unverified"),
        ("local.md:1", "Ignored words", "unverified"),
        ("Diary.md:4", "Private words", "unverified"),
        ("AGENTS.md", OLDER, "kept"),
        ("AGENTS.md:1,3", OLDER, "kept"),
        ("AGENTS.md (line 3)", OLDER, "kept"),
        ("AGENTS.md#rules", OLDER, "kept"),
        ("`./AGENTS.md:1-9`", "indexes of a\r\n  feature", "kept"),
        ("db\\AGENTS.md#L1", "a migration of its own", "kept"),
    ],
)
def test_one_quotation_decides(repo, folder, location, snippet, fate):
    hidden = {"local.md": "Ignored words", "Diary.md": "---\npublish: false\n---\nPrivate words\n"}
    project = repo({**FILES, **hidden, ".gitignore": "local.md\n", ".obsidian/app.json": "{}"})
    result = scan(project, reports=folder(of_reader(judged(("db/AGENTS.md:1", NEWER), (location, snippet)))))
    assert fates(result) == {fate: 1}
    assert not re.search("(Ignored|Private) words", json.dumps(result))


def test_a_quotation_is_found_in_a_file_as_people_save_it(repo, folder):
    text = "\ufeff# Caf\u00e9\r\n\r\n\r\nOrders of the cafe\u0301 are\r\n  kept for a week.\r\n"
    reader = of_reader(judged(("AGENTS.md:1", "of the caf\u00e9 are kept")))
    [finding] = judgements(scan(repo({"AGENTS.md": text}), reports=folder(reader)))
    assert finding["evidence"][0]["location"] == "AGENTS.md:4"


def test_without_history_nothing_is_called_invented(tmp_path, example):
    assert fates(scan(Repo(tmp_path / "plain").write({"AGENTS.md": "Mended.\n"}), reports=example)) == {"unverified": 1}


def test_judgements_change_no_verdict_and_merge_only_with_their_like(repo, folder):
    pieces = [("AGENTS.md:3", OLDER), ("db/AGENTS.md:1", NEWER), ("AGENTS.md:3", "into one migration")]
    critical = [judged(piece, severity="critical") for piece in pieces[:2]] + [judged(*pieces[1:], severity="critical")]
    other_tool = report("source_code", insight("CAS-101", 5, "AGENTS.md", second_reader=True))
    result = scan(repo(FILES), reports=folder(of_reader(*critical), of_reader(critical[0]), other_tool))
    assert result.document["overall_score"]["level"] == "productive"
    assert [finding["impact"]["level"] for finding in judgements(result)] == ["medium"] * 3
    assert (len(result.document["findings"]), fates(result)) == (4, {"kept": 4})


def test_both_passages_are_shown_as_a_judgement(repo, example):
    project = repo(FILES)
    for form in ("html", "markdown"):
        page = project.run("report", "--format", form, "--reports", example, "-o", "-").out.partition("<script")[0]
        assert re.search(f"s judgement.*{OLDER}.*{NEWER}", page, re.S)


def test_no_source_verifies_and_does_not_quote(repo, example):
    result = scan(repo(FILES), reports=example, no_source=True)
    assert fates(result) == {"kept": 1}
    assert OLDER not in json.dumps(result)


def test_synthesize_verifies_only_with_a_root(repo, example, tmp_path):
    project = repo(FILES)
    for flags, fate in (([], "unverified"), (["--root", "."], "kept")):
        assert project.run("synthesize", example, "-o", tmp_path / fate, *flags).code == 0
        document = valid(json.loads((tmp_path / fate / "findings.json").read_text()))
        assert document["metadata"]["second_reader"][fate] == 1


def test_synthesize_quotes_no_ignored_file(repo, folder, tmp_path):
    project = repo({**FILES, "local.md": "Ignored words", ".gitignore": "local.md\n"})
    reports = folder(of_reader(judged(("local.md:1", "Ignored words"))))
    assert "1 unverified" in project.run("synthesize", reports, "-o", tmp_path / "out", "--root", ".").err
    assert not any("Ignored words" in file.read_text("utf-8") for file in (tmp_path / "out").iterdir())


def test_an_absolute_path_is_read_from_the_root_and_not_published(repo, folder):
    project = repo(FILES)
    place = str(project.path / "AGENTS.md:3")
    other_tool = report("source_code", insight("KCG-2", 5, place))
    result = scan(project, reports=folder(of_reader(judged((place, OLDER))), other_tool))
    assert fates(result) == {"kept": 1}
    assert str(project.path) not in json.dumps(result)


def test_a_mark_that_is_no_boolean_rejects_the_report(repo, folder):
    written = of_reader(judged(("AGENTS.md:3", "Words that nobody wrote")))
    written["metadata"]["second_reader"] = "true"
    result = scan(repo(FILES), reports=folder(written))
    assert "must be true or false" in " ".join(result.remarks)
    assert "nobody wrote" not in json.dumps(result.document)
