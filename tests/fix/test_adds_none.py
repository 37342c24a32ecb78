"""A repair brings no diagnostic that `check` did not give before it. The `fixed` fixture compares their ids."""

import pytest

BOTH = {"AGENTS.md": "Be kind.\n", "CLAUDE.md": "@AGENTS.md\n", "src/a.py": "x = 1\n"}
LISTED = '---\nglobs: ["src/**"]\n---\n\nBe exact.\n'
ITEM = "- Helpers for dates are in `src/old.py`."
MOVED = {"renamed": {"src/old.py": "src/new.py"}, "aged": ["AGENTS.md"]}


def test_a_shadowed_file_is_too_long_before_its_shim_loads_it(repo, fixed):
    project = repo(BOTH | {"src/AGENTS.md": "".join(f"Rule {number}.\n" for number in range(201))})
    assert project.reported("oversized-context") == ["info src/AGENTS.md:1"]
    assert "shadowed today" in project.diagnostics("oversized-context")[0].evidence[0]
    assert fixed(project) == {"src/CLAUDE.md": "@AGENTS.md\n"}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".cursor/rules/a.mdc", LISTED),
        (".cursor/rules/a.mdc", "# Style\n\nBe exact.\n"),
        (".cursor/rules/a.mdc", "---\npaths: src/**\n---\n\nBe exact.\n"),
        (".cursor/rules/a.md", "---\nalwaysApply: true\n---\n\nBe exact.\n"),
        (".claude/skills/ship/skill.md", "---\nname: ship\ndescription: Ships\n---\n\nShip it.\n"),
    ],
)
def test_a_file_that_does_not_load_yet_is_a_gap_for_the_other_agents_already(repo, fixed, path, text):
    project = repo(BOTH | {path: text, ".cursor/rules/b.mdc": "---\nalwaysApply: true\n---\n"})
    [before] = project.diagnostics("parity-gap")
    assert (before.path, before.severity, bool(fixed(project))) == (path, "info", True)
    assert [item.message for item in project.diagnostics("parity-gap")] == [before.message]


def test_many_such_rules_are_one_gap_before_and_after(repo, fixed):
    rules = {f".cursor/rules/{number}.mdc": LISTED.replace("exact", f"exact {number}") for number in range(11)}
    project = repo(BOTH | rules | {".cursor/rules/9.mdc": LISTED.replace("src/**", "**/*.py")})
    assert (len(project.diagnostics("parity-gap")), len(fixed(project))) == (1, 11)


def test_for_a_named_agent_such_a_gap_is_info_until_the_file_loads(repo, patched):
    project = repo(BOTH | {".cursor/rules/a.mdc": LISTED, "scopeatlas.toml": 'agents = ["claude"]\n'})
    before = {item.id: item.severity for item in project.diagnostics("parity-gap")}
    patched(project, "fix")
    assert {item.id for item in project.diagnostics("parity-gap")} == before.keys()
    assert set(before.values()) == {"info"}


def test_a_rule_that_no_repair_would_load_is_no_gap(repo):
    assert repo(BOTH | {".cursor/rules/a.mdc": LISTED.replace("src", "gone")}).diagnostics("parity-gap") == []


@pytest.mark.parametrize("end", ["", "\n", "\n\nThat is all.\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_item_that_one_list_has_twice_is_mended_once_and_dropped_once(repo, fixed, end, line_end):
    text = f"{ITEM}\n- Be kind.\n\n{ITEM}{end}".replace("\n", line_end)
    project = repo({"AGENTS.md": text, "src/new.py": "print('one job')\n"}, **MOVED)
    assert fixed(project) == {"AGENTS.md": f"{ITEM.replace('old', 'new')}\n- Be kind.{end}".replace("\n", line_end)}


@pytest.mark.parametrize(
    "text",
    [
        "1. X\n1. Edit.\n1. X\n",
        "- X\n\n## Later\n\n- X\n",
        "- X\n- X\n  - Also on Windows.\n",
        "- Linux\n  - X\n- Windows\n  - X\n",
        "- X\n- **X**\n",
        "X\n\nX\n",
    ],
)
def test_a_repeat_that_may_be_meant_stays(repo, fixed, text):
    project = repo({"AGENTS.md": text.replace("X", "Run the whole suite of tests.")})
    assert (len(project.diagnostics("duplicate-instruction")), fixed(project)) == (1, {})


def test_dropping_an_item_leaves_a_secret_above_it_whole(repo):
    item, above = "- Run the whole suite of tests.\n", "- Use ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8" + " here\n"
    project = repo({"AGENTS.md": item + above + item})
    project.run("fix", "--write")
    assert (project.path / "AGENTS.md").read_text() == item + above


def test_a_list_of_both_spellings_keeps_both(repo, fixed):
    files = {"docs/guide.md": "Start here.\n", "AGENTS.md": "- Check `docs/guide.md`\n- Check `docs/GUIDE.md`\n"}
    project = repo(files)
    assert (project.reported("case-mismatch"), fixed(project)) == (["warning AGENTS.md:2"], {})


@pytest.mark.parametrize(
    ("other", "is_mended"),
    [
        ("/home/ci/app/src/old.py:12", False),
        ("https://example.com/blob/v1/src/old.py", False),
        ("https://example.com/blob/v1/src/old.pyi", True),
    ],
)
def test_a_path_that_its_line_pairs_with_a_url_or_a_log_is_left_to_a_person(repo, fixed, other, is_mended):
    files = {"AGENTS.md": f"If a report names `{other}`, read `src/old.py`.\n", "src/new.py": "print('one job')\n"}
    project = repo(files, **MOVED)
    assert (len(project.diagnostics("stale-path")), bool(fixed(project))) == (1, is_mended)
