import pytest

from scopeatlas.agents.zed import NAMES as ZED_NAMES


def rule(header):
    return f"---\n{header}\n---\nBe brief.\n"


def test_windsurf_follows_triggers_and_assumes_every_step(ask):
    loaded = dict.fromkeys([".devin/global_rules.md", ".windsurfrules", "AGENTS.md"]) | {
        ".windsurf/rules/on.md": rule("trigger: always_on"),
        ".windsurf/rules/py.md": rule("trigger: glob\nglobs: **/*.py"),
        "a/CLAUDE.md": None,
        "a/.devin/rules/on.md": rule("trigger: always_on"),
    }
    others = {
        ".windsurf/global_rules.md": None,
        ".windsurf/rules/db.md": rule("trigger: model_decision\ndescription: Databases"),
        ".windsurf/rules/asked.md": rule("trigger: manual"),
    }
    answer = ask("windsurf", loaded | others, "a/x.py")
    assert (answer.loads, list(answer.listed)) == (list(loaded), [".windsurf/rules/db.md"])
    assert all("assumed" in reason for reason in answer.reasons.values())


def test_cline_takes_rule_folders_and_the_root_file(ask):
    loaded = {
        ".clinerules/a.txt": None,
        ".clinerules/broken.md": rule("paths: [a"),
        ".cline/rules/b.md": None,
        "AGENTS.md": None,
        ".cursorrules": None,
        ".clinerules/py.md": rule("paths: ['**/*.py']"),
    }
    others = {".clinerules/never.md": rule("paths: []"), ".clinerules/top.md": rule("paths: ['*.py']")}
    ignored = dict.fromkeys(["a/AGENTS.md", ".clinerules/skills/s/SKILL.md"])
    assert ask("cline", loaded | others | ignored, "a/x.py").loads == list(loaded)


def test_opencode_takes_the_first_name_found_nearest_first(ask):
    files = dict.fromkeys(["AGENTS.md", "a/CLAUDE.md", "a/b/AGENTS.md"])
    assert ask("opencode", files, "a/b/x.py", launch="a/b").loads == ["a/b/AGENTS.md", "AGENTS.md"]
    assert ask("opencode", files, "a/b/x.py").loads == ["AGENTS.md", "a/b/AGENTS.md", "a/CLAUDE.md"]


def test_opencode_adds_its_instructions_last_and_imports_nothing(ask):
    config = '{"instructions": ["docs/*.md", "https://example.invalid/a.md",]} // note'
    files = {"CONTEXT.md": "@c.md", "opencode.jsonc": config} | dict.fromkeys(["docs/a.md", "docs/b/b.md", "c.md"])
    answer = ask("opencode", files)
    assert answer.loads == ["CONTEXT.md", "docs/a.md"]
    assert "URL" in answer.notes


def test_kiro_follows_inclusion_modes_and_file_references(ask):
    files = {
        "AGENTS.md": None,
        ".kiro/steering/a.md": "See #[[file:api.yaml]].",
        "api.yaml": None,
        ".kiro/steering/late.md": "\n" + rule("inclusion: manual"),
        ".kiro/steering/py.md": rule("inclusion: fileMatch\nfileMatchPattern: ['**/*.py']"),
        ".kiro/steering/ts.md": rule("inclusion: fileMatch\nfileMatchPattern: '**/*.ts'"),
        ".kiro/steering/auto.md": rule("inclusion: auto\nname: a\ndescription: b"),
        ".kiro/steering/asked.md": rule("inclusion: manual"),
        "a/AGENTS.md": None,
    }
    answer = ask("kiro", files, "a/x.py")
    assert (answer.loads, list(answer.listed)) == (list(files)[:5], [".kiro/steering/auto.md"])
    assert "assumed" in answer.reasons["a/AGENTS.md"]


def test_amp_takes_one_file_per_folder(ask):
    files = dict.fromkeys(["AGENTS.md", "a/AGENT.md", "a/b/CLAUDE.md", "CLAUDE.md"])
    assert ask("amp", files, "a/b/x.py").loads == list(files)[:3]


def test_amp_expands_globs_and_lets_a_mentioned_file_scope_itself(ask):
    files = {
        "AGENTS.md": "See @docs/**/*.md.\n\n~~~\n@code.md\n~~~\n",
        "docs/all.md": None,
        "docs/py.md": rule("globs: ['*.py']"),
        "docs/near.md": rule("globs: ['./*.py']") + "@../more.md",
        "more.md": None,
        "code.md": None,
    }
    assert ask("amp", files, "a/x.py").loads == list(files)[:3]
    assert "more.md" in ask("amp", files, "docs/x.py").loads


@pytest.mark.parametrize("first", range(len(ZED_NAMES)))
def test_zed_takes_only_the_first_name_that_exists(ask, first):
    answer = ask("zed", dict.fromkeys([*ZED_NAMES[first:], "a/AGENTS.md"]), "a/x.py")
    assert answer.loads == [ZED_NAMES[first]]


def test_for_zed_a_leftover_file_hides_agents_md(ask):
    assert ask("zed", dict.fromkeys([".cursorrules", "AGENTS.md"])).causes == {"AGENTS.md": "shadowed"}
