import json

import pytest

SETTINGS = ".claude/settings.json"
GEMINI = ".gemini/settings.json"
ROOTED = '"$CLAUDE_PROJECT_DIR"/tools/a.sh'
PROJECT = {
    "tools/a.sh": "",
    "Makefile": "all:\n",
    "package.json": '{"scripts": {"lint": "true"}}',
    "web/package.json": '{"name": "web"}',
}


def hooks(command="true", event="Stop", group=None, **handler):
    entry = {"hooks": [{"type": "command", "command": command, **handler}], **(group or {})}
    return {"hooks": {event: [entry]}}


def found(repo, code, name, content):
    return repo(PROJECT | {name: json.dumps(content, indent=1)}).diagnostics(code)


@pytest.mark.parametrize(
    ("name", "content", "causes"),
    [
        (SETTINGS, hooks(ROOTED), ["run-bit"]),
        (SETTINGS, hooks(f"sh {ROOTED}"), []),
        (SETTINGS, hooks(f"chmod +x {ROOTED} && {ROOTED}"), []),
        (".github/hooks/a.json", {"hooks": {"agentStop": [{"bash": "./tools/a.sh"}]}}, []),
        (SETTINGS, hooks("sh tools/a.sh"), ["relative"]),
        (SETTINGS, hooks("cd tools && sh a.sh"), ["relative"]),
        (SETTINGS, hooks('cd "$CLAUDE_PROJECT_DIR" && sh tools/a.sh'), []),
        (SETTINGS, hooks("sh tools/a.sh", "SessionStart"), []),
        (SETTINGS, hooks("sh tools/a.sh") | {"env": {"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"}}, []),
        (GEMINI, hooks("sh tools/a.sh", "AfterAgent"), []),
        (SETTINGS, hooks("npm run -s gone"), ["task"]),
        (SETTINGS, hooks("pnpm lint:gone"), ["task"]),
        (SETTINGS, hooks("make all && make gone && npm run $TASK"), ["task"]),
        (SETTINGS, hooks("cd web && npm run lint"), ["task"]),
        (SETTINGS, hooks("npm run lint; pnpm eslint; npm run gone --if-present; npm run gone -w web"), []),
        (SETTINGS, hooks(event="PreToolUse", group={"matcher": "Edit|write"}), ["matcher"]),
        (SETTINGS, hooks(event="PreToolUse", group={"matcher": "Bash(git push*)"}), ["matcher"]),
        (SETTINGS, hooks(event="PostToolUse", group={"matcher": "*.ts"}), ["matcher"]),
        (SETTINGS, hooks(event="PreToolUse", group={"matcher": "bash|Bash|Task(Create|Update)|mcp__.*"}), []),
        (GEMINI, hooks(event="BeforeTool", group={"matcher": "Bash"}), ["matcher"]),
    ],
)
def test_a_hook_that_cannot_run(repo, name, content, causes):
    assert [item.cause for item in found(repo, "hook-cannot-run", name, content)] == causes


def test_fix_sets_the_run_bit(repo):
    project = repo(PROJECT | {SETTINGS: json.dumps(hooks(ROOTED))})
    assert project.run("check", "--fail-on", "warning").code == 1
    project.run("fix", "--write")
    assert project.run("check", "--fail-on", "warning").code == 0
    assert [item.code for item in project.analyze(revision="HEAD").diagnostics] == ["hook-cannot-run"]


def test_where_the_disk_keeps_no_modes_git_has_the_run_bit(repo):
    project = repo(PROJECT | {SETTINGS: json.dumps(hooks(ROOTED))})
    project.git("config", "core.fileMode", "false")
    assert project.reported("hook-cannot-run") == [f"warning {SETTINGS}:1"]
    project.git("update-index", "--chmod=+x", "tools/a.sh")
    assert project.reported("hook-cannot-run") == []


@pytest.mark.parametrize(
    ("name", "content", "suggestions"),
    [
        (SETTINGS, hooks(timeout=5000), ["Write `5`."]),
        (SETTINGS, hooks(timeout=1800), []),
        (GEMINI, hooks(event="AfterAgent", timeout=300), ["Write `300000`."]),
        (GEMINI, hooks(event="AfterAgent", timeout=500), []),
        (GEMINI, {"mcpServers": {"a": {"command": "a", "timeout": 30}}}, ["Write `30000`."]),
        (".github/hooks/a.json", {"hooks": {"agentStop": [{"bash": "true", "timeoutSec": 60000}]}}, ["Write `60`."]),
    ],
)
def test_the_unit_of_a_timeout(repo, name, content, suggestions):
    assert [item.suggestion for item in found(repo, "timeout-unit", name, content)] == suggestions


@pytest.mark.parametrize(
    ("name", "content", "keys"),
    [
        (SETTINGS, {"permissions": {"denied": ["Bash"]}, "someNewKey": 1, "allowedTools": []}, ["permissions.denied"]),
        (SETTINGS, {"mcpServers": {"a": {"command": "a"}}}, []),
        (SETTINGS, hooks()["hooks"], ["Stop"]),
        (SETTINGS, hooks(group={"timeout": 5}, matcher="Bash"), ["matcher", "timeout"]),
        (GEMINI, {"contextFileName": "AGENTS.md"}, ["contextFileName"]),
        (GEMINI, {"contextFileName": "AGENTS.md", "context": {"fileName": "AGENTS.md"}}, []),
    ],
)
def test_an_ignored_key(repo, name, content, keys):
    assert sorted(item.subject for item in found(repo, "ignored-key", name, content)) == keys


def test_a_key_that_only_a_user_may_set_for_codex(repo):
    project = repo({".codex/config.toml": 'model = "a"\nnotify = ["say"]\n[profiles.quick]\nmodel = "b"\n'})
    assert project.reported("ignored-key") == ["warning .codex/config.toml:2", "warning .codex/config.toml:3"]


def test_a_timeout_that_was_copied_is_one_fault(repo):
    content = {"hooks": hooks(timeout=5000)["hooks"] | hooks(event="Setup", timeout=5000)["hooks"]}
    assert [len(item.sources) for item in found(repo, "timeout-unit", SETTINGS, content)] == [2]


@pytest.mark.parametrize(
    ("rule", "is_wide"),
    [
        *((rule, True) for rule in ("Bash", "Bash(*)", "Bash(python3:*)", "Bash(uv run *)", "mcp__db", "mcp__db__*")),
        *((rule, False) for rule in ("Bash(node a.js *)", "Bash(node)", "Bash(git *)", "mcp__db__query", "Read")),
    ],
)
def test_a_wide_permission(repo, rule, is_wide):
    content = {"permissions": {"allow": [rule], "ask": ["Bash(sh *)"]}}
    assert [item.subject for item in found(repo, "wide-permission", SETTINGS, content)] == ([rule] if is_wide else [])


@pytest.mark.parametrize(
    ("command", "is_unpinned"),
    [
        ("npx -y @acme/docs", True),
        ("npx docs@^1.2", True),
        ("npx -y @acme/docs@1.2.3 --port 1", False),
        ("npx --package=docs@1.2.3 serve", False),
        ("npx local-tool", False),
        ("uvx --python 3.12 docs", True),
        ("uvx --from docs==1.2 serve", False),
        ("docker run -i --rm -e KEY acme/docs", True),
        ("docker run -i --rm -e KEY acme/docs:1.2", False),
        ("node server.js", False),
    ],
)
def test_an_unpinned_server(repo, command, is_unpinned):
    program, *arguments = command.split()
    files = {".mcp.json": json.dumps({"mcpServers": {"docs": {"command": program, "args": arguments}}})}
    project = repo(files | {"package.json": '{"devDependencies": {"local-tool": "^1"}}'})
    assert bool(project.reported("unpinned-server")) == is_unpinned


@pytest.mark.parametrize(("path", "number"), [(".claude/agents/a.md", 0), (".claude/skills/a/SKILL.md", 1)])
def test_a_subagents_shell_does_not_wander(repo, path, number):
    hook = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: sh tools/a.sh\n"
    project = repo({path: f"---\nname: a\ndescription: Checks.\n{hook}---\nCheck it.\n", "tools/a.sh": "true\n"})
    assert len(project.reported("hook-cannot-run")) == number


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ('{\n"a": [1, // one\n]}', [f"error {GEMINI}:2"]),
        ('// ,]\n{"a": ",]", /* ,} */ "b": 1}', []),
    ],
)
def test_gemini_takes_comments_and_no_trailing_comma(repo, text, reported):
    assert repo({GEMINI: text}).reported("invalid-config") == reported


def test_only_the_settings_of_gemini_take_a_group_without_its_list(repo):
    group = {"hooks": [{"type": "command", "command": "true"}]}
    files = {
        GEMINI: json.dumps({"hooks": {"BeforeTool": group, "AfterTool": {"command": "true"}}}, indent=1),
        "kit/gemini-extension.json": '{"name": "kit"}',
        "kit/hooks/hooks.json": json.dumps({"hooks": {"BeforeTool": group}}),
    }
    assert repo(files).reported("invalid-config") == [f"error {GEMINI}:11", "error kit/hooks/hooks.json:1"]
