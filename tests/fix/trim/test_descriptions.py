import pytest

from trim_support import FILLER, INTRO, OUTRO, RELEASE, kinds, proposals


@pytest.mark.parametrize(
    ("text", "is_proposed"),
    [
        ("Add an environment variable", False),
        ("Guidelines for writing tests", False),
        ("How to log", False),
        ("Build, test, and deploy the platform", False),
        ("Use when asked for " + "a chart, " * 60, False),
        ("Use when migrating. Covers " + "one more thing, " * 15 + "and so on.", True),
        ("Use when migrating. Avoid " + "one more thing, " * 15 + "and so on.", False),
        ("Use when migrating. Covers the schema.", False),
    ],
)
def test_a_description_may_name_its_task_or_list_its_occasions(repo, text, is_proposed):
    assert (
        bool(proposals(repo({".claude/skills/a/SKILL.md": f"---\ndescription: {text}\n---\n\n# A\n"}))) == is_proposed
    )


def test_descriptions_that_are_long_or_give_no_occasion(repo):
    texts = {"long": f"Use when asked. {FILLER * 3}", "mute": "Tools for the database", "fine": "Use when migrating"}
    project = repo(
        {f".claude/skills/{name}/SKILL.md": f"---\ndescription: {text}\n---\n" for name, text in texts.items()}
    )
    found = [(each["path"].split("/")[2], each["tokens"] > 0) for each in proposals(project)]
    assert found == [("long", True), ("mute", False)]


def test_a_long_description_keeps_what_when_and_when_not(repo, patched):
    path, short = ".claude/skills/ship/SKILL.md", "Ships the app. Use when releasing. Not for hotfixes."
    detail = "It builds, " + "signs and uploads, " * 30 + "then ends."
    project = repo({path: f"---\ndescription: {short.replace('Use', f'{detail} Use')}\n---\n\n# Ship\n"})
    assert patched(project, "trim", "--diff") == {path: f'---\ndescription: "{short}"\n---\n\n{detail}\n\n# Ship\n'}


def test_the_skills_that_a_file_imports_are_one_proposal(repo):
    skills = {"ship/SKILL.md": f"{RELEASE}@tag/SKILL.md\n", "ship/tag/SKILL.md": INTRO, "lint/SKILL.md": OUTRO}
    (proposal,) = proposals(repo(skills | {"CLAUDE.md": "@ship/SKILL.md\n\n@lint/SKILL.md\n"}))
    assert (proposal["path"], proposal["endLine"], proposal["inPatch"]) == ("CLAUDE.md", 3, False)
    assert "all of 3 skills" in proposal["reason"]


def test_a_skill_for_every_conversation_may_be_imported(repo):
    skill = f"---\ndescription: Use when starting any conversation\n---\n\n{RELEASE}"
    assert kinds(repo({"CLAUDE.md": "@start/SKILL.md\n", "start/SKILL.md": skill})) == []


def test_a_description_of_several_paragraphs_is_left_to_a_person(repo, patched):
    text = f"description: |\n  Ships the app. Use when releasing.\n\n  {FILLER}\n\nmodel: opus"
    project = repo({".claude/skills/ship/SKILL.md": f"---\nname: ship\n{text}\n---\nShip it.\n"})
    assert (kinds(project), patched(project, "trim", "--diff")) == ([("description", 3, 6)], {})


def test_a_skill_that_a_tool_writes_gets_no_proposal(repo):
    header = "name: ship\ndescription: Tools for shipping\nmetadata:\n  source: templates/ship.md"
    assert proposals(repo({".claude/skills/ship/SKILL.md": f"---\n{header}\n---\nShip it.\n"})) == []


def test_a_skill_with_a_licence_of_its_own_is_someone_else_s(repo):
    header = "name: ship\ndescription: Tools for shipping\nlicense: Apache-2.0"
    assert proposals(repo({".claude/skills/ship/SKILL.md": f"---\n{header}\n---\nShip it.\n"})) == []


def test_the_details_of_a_description_go_below_the_skill_s_title(repo, patched):
    path, head = ".claude/skills/ship/SKILL.md", '---\ndescription: "Use when releasing.{}"\n---\n# Ship\n'
    detail = "It builds, " + "signs and uploads, " * 30 + "then ends."
    project = repo({path: f"{head.format(f' {detail}')}Tag it.\n"})
    assert patched(project, "trim", "--diff") == {path: f"{head.format('')}\n{detail}\n\nTag it.\n"}


@pytest.mark.parametrize(
    ("sentences", "is_shortened"),
    [
        ("Reads X. Use when reviewing.", True),
        ("Must be run by a subagent, which reads X. Use when reviewing.", False),
        ("Starts a subagent, which reads X. Give that subagent a small model when there is one.", False),
    ],
)
def test_a_description_keeps_what_its_caller_must_know_and_what_it_refers_to(repo, sentences, is_shortened):
    text = sentences.replace("X", "one more file, " * 20 + "and so on")
    project = repo({".claude/skills/a/SKILL.md": f"---\ndescription: Reviews plans. {text}\n---\n\n# A\n"})
    assert bool(proposals(project)) == is_shortened


def test_a_description_is_not_cut_at_an_abbreviation(repo):
    text = "Use when adding a dimension (e.g. " + "one more name, " * 20 + "and so on)."
    assert proposals(repo({".claude/skills/a/SKILL.md": f"---\ndescription: {text}\n---\n\n# A\n"})) == []
