import pytest


def rule(header):
    return f"---\n{header}\n---\nBe brief.\n"


def test_rule_types(ask):
    files = {
        "AGENTS.md": None,
        ".cursor/rules/base.mdc": rule("alwaysApply: true\nglobs: other/**"),
        ".cursor/rules/lang/py.mdc": rule("globs: **/*.py, **/*.pyi\nalwaysApply: false"),
        ".cursor/rules/db.mdc": rule("description: Database work\nglobs:"),
        ".cursor/rules/asked.mdc": rule("alwaysApply: True"),
        ".cursor/rules/bare.mdc": None,
        ".cursor/rules/old.md": rule("alwaysApply: true"),
        "svc/AGENTS.md": None,
    }
    answer = ask("cursor", files, "svc/h.py", symlinks={"CLAUDE.md": "AGENTS.md"})
    assert answer.always == [".cursor/rules/base.mdc", "AGENTS.md"]
    assert answer.loads[2:] == [".cursor/rules/lang/py.mdc", "svc/AGENTS.md"]
    assert list(answer.listed) == [".cursor/rules/db.mdc"]
    assert answer.causes == {
        ".cursor/rules/asked.mdc": "manual",
        ".cursor/rules/bare.mdc": "unreadable",
        ".cursor/rules/old.md": "unreadable",
        "CLAUDE.md": "duplicate",
    }
    assert "assumed" in answer.notes


@pytest.mark.parametrize("globs", ['["a/**", "b/**"]', '"a/**", "b/**"'])
def test_an_inline_list_is_assumed_not_to_match(ask, globs):
    answer = ask("cursor", {".cursor/rules/a.mdc": rule(f"globs: {globs}")}, "a/x.py")
    assert answer.loads == []
    assert "assumed" in answer.reasons[".cursor/rules/a.mdc"]


def test_nested_rules_apply_only_below_their_folder(ask):
    files = {"a/.cursor/rules/all.mdc": rule("alwaysApply: true"), "a/.cursor/rules/py.mdc": rule("globs: *.py")}
    answer = ask("cursor", files, "a/x.py")
    assert (answer.loads, answer.always) == (list(files), [])
    assert ask("cursor", files, "b/x.py").loads == []


def test_claude_files_load_beside_agents_files_unless_they_say_the_same(ask):
    files = {"AGENTS.md": "One.\n", "CLAUDE.md": "@b.md", "a/AGENTS.md": "\nOne.", "b.md": None}
    answer = ask("cursor", files | {".claude/CLAUDE.md": None, ".claude/rules/a.md": None}, "a/x.py")
    assert answer.loads == ["AGENTS.md", "CLAUDE.md"]
    assert "assumed" in answer.reasons["CLAUDE.md"]


def test_the_legacy_file_loads_at_the_root_only_and_is_no_twin(ask):
    links = {".cursorrules": "AGENTS.md", "CLAUDE.md": "AGENTS.md"}
    answer = ask("cursor", dict.fromkeys(["AGENTS.md", "a/.cursorrules"]), "a/x.py", symlinks=links)
    assert answer.loads == [".cursorrules", "AGENTS.md"]


def test_entry_files_are_cut_and_can_be_ignored(ask):
    answer = ask("cursor", {"AGENTS.md": "x " * 60_000, "a/AGENTS.md": None, ".cursorignore": "a/\n"}, "a/x.py")
    assert (answer.loads, answer.bytes) == (["AGENTS.md"], 102_400)


def test_skills_of_other_agents_are_assumed_to_be_on(ask, skill):
    files = {
        ".cursor/skills/a/SKILL.md": skill("a"),
        ".claude/skills/b/SKILL.md": skill("b"),
        ".cursor/skills/c/SKILL.md": skill("c", "globs: '*.ts'\n"),
        ".cursor/skills/d/SKILL.md": skill("d", "disable-model-invocation: true\n"),
    }
    listed = ask("cursor", files, "x.py").listed
    assert {entry["name"]: "assumed" in entry["reason"] for entry in listed.values()} == {"a": False, "b": True}
