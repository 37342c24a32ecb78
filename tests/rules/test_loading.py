import json

import pytest

TEXT = "Use tabs.\n"


def headed(header):
    return f"---\n{header}\n---\n{TEXT}"


def hooks(event, entries):
    return json.dumps({"hooks": {event: entries}})


def serious(project):
    return [f"{each.code} {each.sources[0]}" for each in project.analyze().diagnostics if each.severity != "info"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("tests/AGENTS.md", "a" * 32769, "truncated-context:1"),
        (".agents/skills/write-tests/SKILL.md", headed("description: Use: often"), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", TEXT, "never-loaded:1"),
        (".claude/skills/loose.md", TEXT, "never-loaded:1"),
        (".claude/hooks.json", "{}", "never-loaded:1"),
        (".cursor/style.mdc", headed("alwaysApply: true"), "never-loaded:1"),
        (".claude/agents/a.md", headed("name: a"), "never-loaded:1"),
        (".claude/agents/a.md", headed("name: a\ndescription: x\n  y: [\nz"), "invalid-frontmatter:4"),
        (".claude/agents/a.md", "\n" + headed("name: a\ndescription: Do it."), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", "---\nalwaysApply: true\n" + TEXT, "invalid-frontmatter:1"),
        (".cursor/rules/a.mdc", headed("alwaysApply: True"), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", headed("globs:\n- '**/*.md'"), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", headed("description: >\n  Style"), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", headed("description: a --- b\nalwaysApply: true"), "invalid-frontmatter:2"),
        (".cursor/rules/a.mdc", headed("paths: src/**"), "ignored-scope-key:2"),
        (".claude/rules/a.md", headed("applyTo: src/**"), "ignored-scope-key:2"),
        (".github/instructions/a.instructions.md", headed("globs: src/**"), "ignored-scope-key:2"),
        (".kiro/steering/a.md", headed("fileMatchPattern: src/**"), "ignored-scope-key:2"),
        (".clinerules/a.md", headed("paths: src/**"), "ignored-scope-key:2"),
        (".mcp.json", '{"servers": {"a": {"command": "a"}}}', "invalid-config:1"),
        (".vscode/mcp.json", '{"mcpServers": {"a": {"command": "a"}}}', "invalid-config:1"),
        (".mcp.json", '{"mcpServers": {\n"a": {"url": "https://example.invalid"}}}', "invalid-config:2"),
        (".claude/settings.json", '{"mcpServers": {"a": {"command": "a"}}}', "invalid-config:1"),
        (".claude/settings.json", "{\n// note\n}", "invalid-config:2"),
        (".claude/settings.json", "[]", "invalid-config:1"),
        (".claude/settings.json", hooks("Stop", [{"type": "command", "command": "true"}]), "invalid-config:1"),
        (".claude/settings.json", hooks("Stop", [{"matcher": ["Edit"], "hooks": []}]), "invalid-config:1"),
        (".cursor/hooks.json", hooks("stop", [{"command": "true"}]), "invalid-config:1"),
        (".gemini/commands/a.toml", "prompt = ", "invalid-config:1"),
        ("AGENTS.md", "<!-- scopeatlas-ignore dead-glob -->\n" + TEXT, "invalid-config:1"),
    ],
    ids=lambda value: value[:40],
)
def test_one_cause_gives_one_diagnostic(repo, path, text, expected):
    code, line = expected.split(":")
    assert serious(repo({path: text, "src/a.py": ""})) == [f"{code} {path}:{line}"]


@pytest.mark.parametrize(
    "files",
    [
        {".cursor/rules/README.md": TEXT},
        {"CLAUDE.md": TEXT, ".codex/AGENTS.md": "Be brief.\n", "docs/ja-JP/AGENTS.md": "Be brief.\n"},
        {".kiro/steering/a.md": headed("inclusion: fileMatch\nfileMatchPattern: '*.py'"), "src/a.py": ""},
        {"CLAUDE.md": TEXT, "skills/a/SKILL.md": TEXT, "skills/a/AGENTS.md": "Be brief.\n" * 4000},
        {"kit/plugin.json": "{}", "kit/.mcp.json": '{"mcpServers": {"a": {"url": "https://example.invalid"}}}'},
        {"AGENTS.md": "OE \x1b R/W\n"},
        {"templates/app/.cursor/rules/a.md": TEXT},
        {"cookbook/example_bot/.cursor/rules/a.md": TEXT},
        {".cursor/rules/a.md": TEXT, "AGENTS.md": "Read `.cursor/rules/a.md`.\n"},
        {".claude/rules/a.md": headed("paths: **/*.py"), "a.py": ""},
        {".claude/rules/a.md": headed("globs: '**/*'")},
        {".claude/commands/a.md": headed("argument-hint: [a] [b]")},
        {".claude/commands/a.md": "---\nJust a line, between: two: rules.\n---\n"},
        {".vscode/mcp.json": '{\n// note\n"servers": {},}'},
        {".cursor/rules/a.mdc": headed("globs: out/**"), ".gitignore": "out/\n"},
        {".cursor/rules/a.mdc": headed("globs: test/fixtures/**"), "test/fixtures/a.txt": ""},
        {".cursor/rules/a.mdc": headed("globs: **/*.rb")},
        {"rules/a.mdc": headed("globs: lib/**")},
        {"AGENTS.md": TEXT, "CLAUDE.md": TEXT},
        {"AGENTS.md": TEXT, "CLAUDE.md": "@AGENTS.md\n", "opencode.json": "{}"},
        {"AGENTS.md": TEXT, "AGENTS.override.md": "Use spaces.\n"},
    ],
)
def test_no_warning(repo, files):
    assert serious(repo(files)) == []


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({".windsurf/rules/a.md": TEXT}, ".windsurf/rules/a.md"),
        ({".agents/rules/a.md": TEXT}, ".agents/rules/a.md"),
        ({"AGENTS.md": TEXT, ".gemini/settings.json": "{}"}, "AGENTS.md"),
        ({"CLAUDE.md": TEXT, ".agents/skills/a/SKILL.md": headed("name: a")}, ".agents/skills/a/SKILL.md"),
    ],
)
def test_a_file_that_may_be_left_unloaded_on_purpose_is_a_note(repo, files, path):
    assert repo(files).reported("never-loaded") == [f"info {path}:1"]


def test_a_symlink_to_nothing_is_never_loaded(repo):
    assert repo({}, symlinks={"CLAUDE.md": "AGENTS.md"}).reported("never-loaded") == ["warning CLAUDE.md:1"]


def test_gemini_timeouts_are_milliseconds(repo):
    config = hooks("AfterTool", [{"hooks": [{"type": "command", "command": "true", "timeout": 30}]}])
    [found] = repo({".gemini/settings.json": config}).diagnostics("invalid-config")
    assert found.suggestion == "Write `30000`."


def test_the_command_that_restores_a_link_quotes_its_paths(repo):
    files = {"my docs/AGENTS.md": "Be brief.\n", "CLAUDE.md": "my docs/AGENTS.md"}
    [found] = repo(files).diagnostics("flattened-symlink")
    assert found.suggestion == "Restore the link with `ln -sf 'my docs/AGENTS.md' CLAUDE.md`."


def test_flattened_folders_and_configs_are_not_also_invalid(repo):
    files = {".agents/skills/a/notes.txt": "", ".claude/skills": "../.agents/skills"}
    files |= {".mcp.json": "{}", ".cursor/mcp.json": "../.mcp.json"}
    assert serious(repo(files)) == ["flattened-symlink .claude/skills:1", "flattened-symlink .cursor/mcp.json:1"]


@pytest.mark.parametrize(
    ("guide", "severity"),
    [("@AGENTS.md", "warning"), ("See `api/AGENTS.md`.", "info"), ("Read the nearest AGENTS.md.", "info")],
)
def test_a_pointer_softens_shadowing(repo, guide, severity):
    found = repo({"CLAUDE.md": guide, "AGENTS.md": TEXT, "api/AGENTS.md": "Be brief.\n"}).diagnostics("shadowed-file")
    assert [each.severity for each in found if each.path == "api/AGENTS.md"] == [severity]


@pytest.mark.parametrize(("last_step", "severity"), [("See `v1/AGENTS.md`.", "info"), ("Be brief.", "warning")])
def test_pointers_lead_on_from_guide_to_guide(repo, last_step, severity):
    guides = {"AGENTS.md": "See `api/AGENTS.md`.", "api/AGENTS.md": last_step, "api/v1/AGENTS.md": "Be exact.\n"}
    found = repo(guides | {"CLAUDE.md": "Read AGENTS.md first."}).diagnostics("shadowed-file")
    assert [each.severity for each in found if each.path == "api/v1/AGENTS.md"] == [severity]


@pytest.mark.parametrize(("top", "severity"), [("See `api/AGENTS.md`.", "info"), ("Be kind.", "warning")])
def test_one_warning_for_a_hidden_guide_and_those_that_it_names(repo, top, severity):
    found = repo({"CLAUDE.md": "Hello.", "AGENTS.md": top, "api/AGENTS.md": "Be brief."}).diagnostics("shadowed-file")
    assert {each.path: each.severity for each in found} == {"AGENTS.md": "warning", "api/AGENTS.md": severity}


def test_a_blank_override_hides_its_neighbour(repo):
    assert serious(repo({"AGENTS.md": TEXT, "AGENTS.override.md": ""})) == ["shadowed-file AGENTS.md:1"]


def test_a_cut_names_its_first_lost_line_and_the_files_it_starves(repo):
    text = "".join(f"Line {number:04}.{'':21}\n" for number in range(1, 1100))
    [found] = repo({"AGENTS.md": text, "api/AGENTS.md": TEXT}).diagnostics("truncated-context")
    assert list(map(str, found.sources)) == ["AGENTS.md:1025", "api/AGENTS.md:1"]
    assert found.evidence == ("First lost line: Line 1025.",)


def test_a_budget_spent_to_the_byte_drops_the_next_file(repo):
    project = repo({"AGENTS.md": "a" * 32768, "api/AGENTS.md": TEXT})
    assert project.reported("truncated-context") == ["warning api/AGENTS.md:1"]


@pytest.mark.parametrize(
    ("path", "header", "suggestion"),
    [
        (".claude/rules/a.md", "paths: ./src/*.py", "Write `src/*.py`."),
        (".cursor/rules/a.mdc", "globs: *.py", "Write `**/*.py`."),
        (".cursor/rules/a.mdc", "globs: lib/**", "Replace `lib` with `src`."),
        (".cursor/rules/a.mdc", "globs: lib/**, *.md", "Replace `lib` with `src`."),
    ],
)
def test_a_dead_glob_gets_its_repair(repo, path, header, suggestion):
    files = {path: headed(header), "src/a.py": "x = 1\n", "README.md": ""}
    [found] = repo(files, renamed={"lib/a.py": "src/a.py"}).diagnostics("dead-glob")
    assert (found.severity, found.suggestion) == ("warning", suggestion)


@pytest.mark.parametrize(("lines", "expected"), [(200, []), (201, ["info CLAUDE.md:1"])])
def test_the_advised_length(repo, lines, expected):
    assert repo({"CLAUDE.md": TEXT * lines}).reported("oversized-context") == expected


@pytest.mark.parametrize(
    ("path", "header"), [(".kiro/steering/a.md", "inclusion: filematch"), (".windsurf/rules/a.md", "trigger: always")]
)
def test_an_unknown_mode(repo, path, header):
    assert repo({path: headed(header)}).reported("invalid-frontmatter") == [f"warning {path}:2"]


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "Follow [the rules](AGENTS.md).\n", "AGENTS.md": "The nearest `AGENTS.md` wins.\n"},
        {"CLAUDE.md": "Be brief.\n", ".claude/rules/web.md": "---\npaths: web/**\n---\nUse hooks.\n"},
    ],
)
def test_a_nested_file_is_a_small_loss_where_the_agent_is_led_to_it_or_has_a_rule(repo, files):
    found = repo(files | {"web/AGENTS.md": "Prefer hooks.\n", "web/a.ts": ""}).reported("shadowed-file")
    assert "info web/AGENTS.md:1" in found


def test_a_cut_says_which_agent_starves_the_next_file(repo):
    files = {"AGENTS.md": "A line.\n" * 5000, "api/AGENTS.md": TEXT, ".agent/workflows/ship.md": TEXT}
    [found] = repo(files).diagnostics("truncated-context")
    assert found.message.startswith("Antigravity loses this file from line 3,001 on")
    assert "Codex loses it from line 4,097 on." in found.message
    assert found.message.endswith("Codex has nothing left for `api/AGENTS.md`.")


@pytest.mark.parametrize(
    ("folder", "severity"), [("src/bot/skills", "info"), ("skills", "warning"), ("apps/web/.agents/skills", "warning")]
)
def test_a_program_may_parse_its_own_skills(repo, folder, severity):
    project = repo({f"{folder}/plan/SKILL.md": "---\nname: plan\ndescription: How to plan: in steps.\n---\nPlan.\n"})
    assert [each.severity for each in project.diagnostics("invalid-frontmatter")] == [severity]


@pytest.mark.parametrize(
    ("opening", "severity"), [("Follow `.claude/skills/ship/SKILL.md`.", "info"), ("Tag.", "warning")]
)
def test_a_command_that_hands_on_to_its_skill_loses_nothing(repo, opening, severity):
    skill = "---\nname: ship\ndescription: Use when shipping.\n---\nShip.\n"
    project = repo(
        {".claude/skills/ship/SKILL.md": skill, ".claude/commands/ship.md": f"{opening}\n\n" + "- Step.\n" * 12}
    )
    assert [each.severity for each in project.diagnostics("shadowed-file")] == [severity]


def test_a_loose_skill_beside_the_command_that_replaced_it(repo):
    text = "---\ndescription: Watches CI.\n---\nWatch it.\n"
    (found,) = repo({".claude/skills/watch.md": text, ".claude/commands/watch.md": text}).diagnostics("never-loaded")
    assert found.suggestion.startswith("Merge it into `.claude/commands/watch.md`")
    assert not found.edits


def test_the_symlinks_to_a_miscased_file_must_follow_it(repo):
    made = repo({"agents.md": "Be brief.\n"})
    (made.path / "gemini.md").symlink_to("agents.md")
    advice = {item.suggestion for item in made.diagnostics("case-mismatch")}
    assert "Rename it with `git mv` to `AGENTS.md`, and point `gemini.md` at it." in advice


@pytest.mark.parametrize(("beside", "severity"), [("robots.txt", "info"), ("api.ts", "warning")])
def test_a_guide_that_a_website_serves(repo, beside, severity):
    (found,) = repo({"CLAUDE.md": TEXT, "public/AGENTS.md": "Hi.\n", f"public/{beside}": ""}).diagnostics(
        "shadowed-file"
    )
    assert found.severity == severity


@pytest.mark.parametrize(
    ("path", "text", "severities"),
    [
        ("api/AGENTS.md", "Load CLAUDE.md for context", []),
        ("starters/next/AGENTS.md", "Be brief.", ["info"]),
        ("api/AGENTS.md", "Be brief.", ["warning"]),
    ],
)
def test_a_signpost_and_a_starters_guide_are_no_loss(repo, path, text, severities):
    assert [one.severity for one in repo({"CLAUDE.md": TEXT, path: text}).diagnostics("shadowed-file")] == severities


def test_each_glob_gets_its_working_spelling(repo):
    files = {".cursor/rules/ui.mdc": "---\nglobs: *.tsx, *.css\n---\nBe brief.\n", "ui/a.tsx": "", "ui/a.css": ""}
    (found,) = repo(files).diagnostics("dead-glob")
    assert found.suggestion == "Write `**/*.tsx` and `**/*.css`."


@pytest.mark.parametrize(("folder", "severity"), [(".aida", "info"), (".cursor", "warning")])
def test_a_late_header_in_the_folder_of_an_unknown_tool(repo, folder, severity):
    made = repo({f"{folder}/rules/api.mdc": "# (C) Shop\n---\ndescription: For the API\n---\nBe brief.\n"})
    assert [found.severity for found in made.diagnostics("invalid-frontmatter")] == [severity]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Follow skill **ship**.", "info"),
        ("Ship it.\n\nUse the `ship` skill for that.", "info"),
        ("Ship it.", "warning"),
    ],
)
def test_a_command_that_hands_on_to_its_skill(repo, text, severity):
    skill = "---\nname: ship\ndescription: Use to ship.\n---\nTag it.\n"
    made = repo({".claude/commands/ship.md": text, ".claude/skills/ship/SKILL.md": skill})
    assert [found.severity for found in made.diagnostics("shadowed-file")] == [severity]


@pytest.mark.parametrize(("winner", "is_a_loss"), [(f"Be brief.\n\n{TEXT}", False), ("Use tabs. Never.\n", True)])
def test_a_shadowed_file_whose_lines_the_winner_holds(repo, winner, is_a_loss):
    found = repo({"AGENTS.md": winner, ".junie/guidelines.md": TEXT}).diagnostics("shadowed-file")
    assert bool(found) == is_a_loss


@pytest.mark.parametrize(("folder", "severity"), [("lib", "warning"), ("planned", "info")])
def test_one_dead_pattern_is_a_warning_if_its_folder_was_deleted(repo, folder, severity):
    files = {".cursor/rules/a.mdc": headed(f"globs: {folder}/**, src/**"), "src/a.py": "x = 1\n"}
    [found] = repo(files, removed={"lib/b.py": "y = 2\n"}).diagnostics("dead-glob")
    assert found.severity == severity


def test_the_second_copy_of_a_symlinked_guide_is_no_loss(repo):
    project = repo({"docs/AGENTS.md": "Be brief.\n" * 2_000}, symlinks={"AGENTS.md": "docs/AGENTS.md"})
    assert [scope.cut_line is None for scope in project.analyze().chain("codex", "docs", "docs").scopes] == [
        True,
        False,
    ]
    assert project.diagnostics("truncated-context") == []


@pytest.mark.parametrize(("loser", "expected"), [(".clinerules", []), (".roo/rules/a.md", ["warning .roorules:1"])])
def test_two_agents_that_each_got_a_file(repo, loser, expected):
    assert repo({".roorules": TEXT, loser: "Be brief.\n"}).reported("shadowed-file") == expected


@pytest.mark.parametrize(
    ("path", "text", "advice"),
    [
        (".github/skills/ship/SKILL.md", "\n", "It is empty: write it, or remove it."),
        (".github/skills/ship/SKILL.md", "---\nname: ship\nname: ship\ndescription: D\n---\n", "Keep only one `name`."),
        (".cursor/.cursorrules", "Use tabs.\n", "Move its text to an `AGENTS.md` beside the `.cursor` folder."),
    ],
)
def test_what_to_do_with_a_file_that_never_loads(repo, path, text, advice):
    assert [found.suggestion for found in repo({path: text}).diagnostics("never-loaded")] == [advice]


@pytest.mark.parametrize("glob", ["src/**/\\*.ts", "src/\\*\\*/\\*.ts"])
def test_a_glob_whose_star_a_formatter_escaped(repo, glob):
    rule = f"---\nglobs: {glob}\nalwaysApply: false\n---\nUse tabs.\n"
    [found] = repo({".cursor/rules/a.mdc": rule, "src/shop/a.ts": ""}).diagnostics("dead-glob")
    assert found.suggestion == "Write `src/**/*.ts`."


@pytest.mark.parametrize(
    ("other", "advice"),
    [
        (".cursor/rules/ui.mdc", "Merge it into `.cursor/rules/ui.mdc`"),
        ("web/.cursor/rules/ui.mdc", "Move it to `.cursor/rules`"),
    ],
)
def test_a_misplaced_rule_is_not_sent_where_its_name_is_taken(repo, other, advice):
    text = headed("alwaysApply: true")
    [found] = repo({".cursor/ui.mdc": text, other: text, "web/a.py": ""}).diagnostics("never-loaded")
    assert found.suggestion.startswith(advice)


def test_a_commit_that_moved_a_globs_folder_is_not_said_to_have_deleted_it(repo):
    files = {".cursor/rules/a.mdc": headed("globs: lib/**"), "src/a.py": "x = 1\n"}
    [found] = repo(files, renamed={"lib/a.py": "src/a.py"}).remove("src/a.py").diagnostics("dead-glob")
    assert found.evidence[0].startswith("`lib` was moved to `src` in ")
    assert found.evidence[0].endswith("and taken from there in a change that is not committed yet.")


@pytest.mark.parametrize("winner", ["CLAUDE.md", ".claude/CLAUDE.md"])
def test_a_guide_of_its_own_stands_in_for_the_shadowed_one(repo, winner):
    files = {winner: "- Be brief.\n" * 12, "AGENTS.md": "- Be kind.\n" * 30}
    assert [found.severity for found in repo(files).diagnostics("shadowed-file")] == ["info"]


@pytest.mark.parametrize(("banner", "severity"), [("<!-- Generated by a tool -->\n", "info"), ("", "warning")])
def test_a_generated_copy_of_what_is_imported(repo, banner, severity):
    guide = "- Be kind.\n" * 30
    files = {"CLAUDE.md": "@docs/guide.md\n", "docs/guide.md": guide, "AGENTS.md": banner + guide}
    assert [found.severity for found in repo(files).diagnostics("shadowed-file")] == [severity]


@pytest.mark.parametrize(
    ("files", "severity"),
    [
        ({"CLAUDE.md": "Be brief. " * 210}, "info"),
        ({"CLAUDE.md": "Hi.\n", ".claude/rules/sql.md": "- Use joins.\n" * 12}, "warning"),
    ],
)
def test_what_else_can_stand_in(repo, files, severity):
    found = repo(files | {"AGENTS.md": "- Be kind.\n" * 30}).diagnostics("shadowed-file")
    assert [one.severity for one in found] == [severity]


@pytest.mark.parametrize(("folder", "severity"), [("tools/preset", "info"), ("tools/babel-preset", "warning")])
def test_the_guide_of_a_preset_is_for_others(repo, folder, severity):
    files = {"CLAUDE.md": TEXT, f"{folder}/AGENTS.md": "Be kind.\n", f"{folder}/a.ts": ""}
    assert [one.severity for one in repo(files).diagnostics("shadowed-file")] == [severity]


def test_a_namesake_that_does_not_load_is_not_said_to(repo):
    files = {".cursor/ui.mdc": headed("alwaysApply: true"), ".cursor/rules/ui.mdc": "Be brief.\n"}
    found = repo(files).diagnostics("never-loaded")
    assert [one.suggestion for one in found if one.cause == "place"] == ["Move it to `.cursor/rules`."]


def test_a_rule_that_two_agents_share_keeps_the_key_of_each(repo):
    made = repo({".cursor/rules/ui.mdc": "---\nglobs: ui/**\n---\nBe brief.\n", "ui/a.ts": ""})
    made.link({".claude/rules/ui.md": "../../.cursor/rules/ui.mdc"})
    [found] = made.diagnostics("ignored-scope-key")
    assert found.suggestion == "Use `paths`. Keep `globs` for the other agent."


@pytest.mark.parametrize(("folder", "severity"), [(".agents/docs", "info"), ("docs", "warning")])
def test_nobody_launches_an_agent_among_its_settings(repo, folder, severity):
    project = repo({"AGENTS.md": "a" * 32768, f"{folder}/AGENTS.md": TEXT})
    assert project.reported("truncated-context") == [f"{severity} {folder}/AGENTS.md:1"]


def test_a_key_within_quotes_is_not_repeated(repo):
    header = '---\nname: ship\ndescription: "Ships. Give the\nname: of a release."\n---\nTag it.\n'
    assert repo({".agents/skills/ship/SKILL.md": header}).reported("never-loaded") == []


@pytest.mark.parametrize(("glob", "severity"), [("app/screens/**", "info"), ("web/screens/**", "warning")])
def test_a_packages_glob_that_counts_from_the_root(repo, glob, severity):
    [found] = repo({"app/.cursor/rules/a.mdc": headed(f"globs: {glob}"), "app/screens/a.ts": ""}).diagnostics(
        "dead-glob"
    )
    assert found.severity == severity


@pytest.mark.parametrize(("folder", "severity"), [(".scanner", "info"), (".github", "warning"), (".ci", "warning")])
def test_the_guide_of_a_tool_that_is_no_agent(repo, folder, severity):
    files = {"CLAUDE.md": "Use tabs.\n", f"{folder}/AGENTS.md": "Scan first.\n", f"{folder}/scan.sh": ""}
    assert [found.severity for found in repo(files).diagnostics("shadowed-file")] == [severity]


@pytest.mark.parametrize(("folder", "severity"), [("review-corpus", "info"), ("review", "warning")])
def test_the_test_cases_of_a_subagent(repo, folder, severity):
    [found] = repo({f".claude/agents/{folder}/case.md": "# A case\n"}).diagnostics("never-loaded")
    assert found.severity == severity


@pytest.mark.parametrize(("symlinks", "severity"), [({".claude/rules": "../.agents/rules"}, "info"), ({}, "warning")])
def test_an_unknown_mode_in_a_rule_that_another_agent_reads(repo, symlinks, severity):
    made = repo({".agents/rules/a.md": headed("trigger: always")}, symlinks=symlinks)
    assert [found.severity for found in made.diagnostics("invalid-frontmatter")] == [severity]


@pytest.mark.parametrize(("folder", "severity"), [("app/.agents/skills/react", "info"), ("app/react", "warning")])
def test_nobody_launches_codex_in_a_skill(repo, folder, severity):
    files = {"AGENTS.md": "Use tabs.\n", f"{folder}/AGENTS.md": "Be brief.\n" * 4_000, f"{folder}/a.ts": ""}
    assert [found.severity for found in repo(files).diagnostics("truncated-context")] == [severity]


@pytest.mark.parametrize(("text", "severity"), [("Read `{}` first.", "info"), ("Be kind.", "warning")])
def test_a_skill_that_lies_too_deep_but_that_the_guide_names(repo, text, severity):
    path = ".claude/skills/graph/query/SKILL.md"
    files = {"CLAUDE.md": text.format(path), path: "---\nname: query\ndescription: Queries\n---\nAsk.\n"}
    assert repo(files).reported("never-loaded") == [f"{severity} {path}:1"]


@pytest.mark.parametrize(("more", "severity"), [("", "info"), (" Run the linter.", "warning")])
def test_a_shadowed_sentence_that_only_names_the_file_that_loads(repo, more, severity):
    text = f"Use CLAUDE.md in this directory as the authoritative instruction file for this scope.{more}\n"
    assert repo({"AGENTS.md": text, "CLAUDE.md": "Be kind.\n"}).reported("shadowed-file") == [f"{severity} AGENTS.md:1"]


def test_a_header_below_a_comment_with_an_address_in_it(repo):
    path = ".opencode/skills/ship/SKILL.md"
    project = repo({path: "<!--\n(c) Shop <https://shop.example>\n-->\n---\nname: ship\ndescription: Ships\n---\n"})
    (found,) = project.diagnostics("never-loaded")
    assert found.suggestion == "Move the frontmatter to the very top of the file."


@pytest.mark.parametrize(("listed", "severity"), [("skills/buttons.md", "info"), ("nothing", "warning")])
def test_a_loose_skill_that_an_index_lists(repo, listed, severity):
    files = {
        "CLAUDE.md": "Be kind.\n",
        ".claude/skills/index.md": f"- `{listed}`\n",
        ".claude/skills/buttons.md": "A.\n",
    }
    assert f"{severity} .claude/skills/buttons.md:1" in repo(files).reported("never-loaded")


@pytest.mark.parametrize(
    ("path", "text", "is_reported"),
    [
        ("kit/hooks/hooks.json", "{{> shared/hooks.json}}\n", False),
        ("kit/hooks/hooks.json", '{"a": "Review "{{args}}" now"}\n', True),
        (".claude/settings.json", "{{> shared/hooks.json}}\n", True),
    ],
)
def test_a_template_of_a_shipped_config(repo, path, text, is_reported):
    made = repo({"kit/.claude-plugin/plugin.json": '{"name": "kit"}', path: text})
    assert bool(made.diagnostics("invalid-config")) == is_reported
