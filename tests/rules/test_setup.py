import json

import pytest

SETTINGS = ".claude/settings.json"
SKILL = ".claude/skills/ship/SKILL.md"
HEADER = "---\nname: ship\ndescription: Ship it.\n---\n"


def hook(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        ("uv run python tools/gone.py", ["tools/gone.py"]),
        ('"$(git rev-parse --show-toplevel)/gone.sh" && ./also.sh', ["also.sh", "gone.sh"]),
        ("${CLAUDE_PROJECT_DIR:-.}/Tools/a.sh", ["Tools/a.sh"]),
        ('cd "$CLAUDE_PROJECT_DIR/tools" && ./a.sh && ./gone.sh', ["tools/gone.sh"]),
        ("[ -x ./gone.sh ] && ./gone.sh", []),
        ("$HOME/a.sh; node dist/a.js; node_modules/.bin/lint; npx @acme/lint; local/a.sh", []),
        ("cd $SOMEWHERE && ./gone.sh", []),
    ],
)
def test_scripts_of_a_hook(repo, command, missing):
    project = repo({SETTINGS: hook(command), "tools/a.sh": "", ".gitignore": "local/\n"})
    assert sorted(found.subject for found in project.diagnostics("missing-script")) == missing


def test_a_plugin_is_checked_only_for_its_own_files(repo):
    files = {"kit/.claude-plugin/plugin.json": '{"name": "kit"}'}
    files["kit/hooks/hooks.json"] = hook("./theirs.sh; ${CLAUDE_PLUGIN_ROOT}/gone.sh")
    assert [found.subject for found in repo(files).diagnostics("missing-script")] == ["kit/gone.sh"]


def test_a_server_script_that_moved(repo):
    servers = {"servers": {"a": {"command": "node", "args": ["${workspaceFolder}/old.js"]}}}
    project = repo({".vscode/mcp.json": json.dumps(servers), "new.js": "go()\n"}, renamed={"old.js": "new.js"})
    assert [found.suggestion for found in project.diagnostics("missing-script")] == ["Point it at `new.js`."]


@pytest.mark.parametrize(
    ("permissions", "severities"),
    [
        ({"deny": ["Write", "Edit(.env)", "mcp__*"], "allow": ["mcp__docs__*", "Bash(ls:*)"]}, []),
        ({"deny": ["Write(.env)", "Edit(.env)"]}, ["info"]),
        ({"deny": ["Write(.env)", "Write"]}, ["info"]),
        ({"deny": ["Write(.env)", "Edit"]}, ["warning"]),
        ({"allow": ["mcp__*", "bash(ls)", "Glob(src/**)"]}, ["warning"] * 3),
        ({"deny": ["Bash(git push:*)"], "allow": ["Bash(git push origin)", "Bash(git:*)"]}, ["warning"]),
    ],
)
def test_permission_rules(repo, permissions, severities):
    found = repo({SETTINGS: json.dumps({"permissions": permissions})}).diagnostics("permission-rule-never-matched")
    assert [each.severity for each in found] == severities


def test_a_mode_that_a_project_may_choose(repo):
    project = repo({SETTINGS: '{"permissions": {"defaultMode": "plan"}}'})
    assert project.reported("default-mode-ignored-in-project") == []


def test_a_hook_may_enforce_claudeignore(repo):
    project = repo({".claudeignore": "a\n", SETTINGS: hook("claude-ignore")})
    assert project.reported("claudeignore-no-effect") == ["info .claudeignore:1"]


@pytest.mark.parametrize(
    ("config", "event", "severities"),
    [
        (SETTINGS, "pre_tool_use", ["warning"]),
        (SETTINGS, "SomethingNew", ["info"]),
        (".cursor/hooks.json", "preToolUse", []),
        (".github/hooks/a.json", "PreToolUse", []),
        (".gemini/settings.json", "PreToolUse", ["info"]),
    ],
)
def test_each_agent_has_its_own_events(repo, config, event, severities):
    found = repo({config: json.dumps({"hooks": {event: []}})}).diagnostics("unknown-hook-event")
    assert [each.severity for each in found] == severities


def test_a_cache_is_one_artifact_and_only_when_committed_in_a_skill(repo):
    cache = {f".claude/skills/ship/__pycache__/{name}.pyc": "" for name in "ab"}
    project = repo({SKILL: HEADER, "src/a.pyc": "", **cache}).write({".claude/skills/ship/.DS_Store": ""})
    assert project.reported("committed-artifact") == ["warning .claude/skills/ship/__pycache__/a.pyc:1"]


@pytest.mark.parametrize(
    ("header", "causes"),
    [
        ("name: ship\ndescription: Ship it.\nmodel: any", []),
        (f"name: ship\ndescription: {'a' * 1025}", ["length"]),
        ("name: other\nallowed-tools: [Read]", ["missing", "folder", "type"]),
        ("name: [\ndescription", []),
    ],
)
def test_portability(repo, header, causes):
    assert [each.cause for each in repo({SKILL: f"---\n{header}\n---\n"}).diagnostics("skill-not-portable")] == causes


@pytest.mark.parametrize(
    ("opening", "lines", "count"),
    [("", 100, 0), ("", 101, 1), ("## Contents\n", 101, 0), ("[a](#a) [b](#b)\n", 101, 0)],
)
def test_list_of_contents(repo, opening, lines, count):
    project = repo({SKILL: HEADER, ".claude/skills/ship/references/a.md": opening + "Text.\n" * lines})
    assert len(project.diagnostics("skill-reference-no-contents")) == count


def test_a_script_run_by_an_inner_shell(repo):
    assert repo({SETTINGS: hook("bash -c './tools/gone.sh'")}).reported("missing-script") == [f"error {SETTINGS}:1"]


def test_long_references_are_one_diagnostic_for_a_skill_and_one_for_a_catalogue(repo):
    skills = (".claude/skills/a", ".claude/skills/b", "skills/c", "skills/d")
    files = {f"{skill}/SKILL.md": HEADER for skill in skills}
    files |= {f"{skill}/{lines}.md": "Text.\n" * lines for skill in skills for lines in (101, 102)}
    found = repo(files).diagnostics("skill-reference-no-contents")
    assert [(each.path, len(each.sources)) for each in found] == [
        (".claude/skills/a/102.md", 2),
        (".claude/skills/b/102.md", 2),
        ("skills/c/102.md", 4),
    ]


def test_an_unknown_event_that_holds_a_bare_handler_surely_never_runs(repo):
    project = repo({SETTINGS: json.dumps({"hooks": {"preEditHook": {"command": "lint"}}})})
    assert project.reported("unknown-hook-event") == [f"warning {SETTINGS}:1"]


@pytest.mark.parametrize(("source", "number"), [("cmd/shop-mcp/main.go", 0), ("cmd/other/main.go", 1)])
def test_a_program_that_a_release_builds_beside_the_manifest(repo, source, number):
    manifest = '{"name": "shop", "mcpServers": {"shop": {"command": "${extensionPath}${/}shop-mcp"}}}'
    assert len(repo({"gemini-extension.json": manifest, source: ""}).diagnostics("missing-script")) == number


def test_a_comment_among_the_permission_rules(repo):
    permissions = {"allow": ["// Pattern 'make *' would allow too much", "Bash(make test)"]}
    assert repo({SETTINGS: json.dumps({"permissions": permissions})}).reported("permission-rule-never-matched") == []
