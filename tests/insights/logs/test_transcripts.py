import json
import re
import tracemalloc

import pytest

from insight_support import metrics_of, on_topic, report, scan
from scopeatlas.insights.logs import transcripts
from scopeatlas.insights.logs.session import Session
from scopeatlas.model.errors import ScopeatlasError
from support import Repo

SHIP = ".claude/skills/ship/SKILL.md"
FILES = {
    "CLAUDE.md": "Read [the guide](docs/guide.md).\n",
    "docs/guide.md": "Guide\n",
    "src/app.py": "",
    SHIP: "---\nname: ship\ndescription: Ships.\n---\nShip.\n",
    ".claude/skills/idle/SKILL.md": "---\nname: idle\ndescription: Idles.\n---\nIdle.\n",
    ".mcp.json": '{"mcpServers": {"my-db": {"command": "db"}, "spare": {"command": "spare"}}}',
}


@pytest.fixture
def project(repo):
    return repo(FILES)


@pytest.fixture
def read(project, tmp_path):
    def read(files, **options):
        written = {name: item if isinstance(item, str) else jsonl(item) for name, item in files.items()}
        rooted = {name: text.replace("ROOT", str(project.path)) for name, text in written.items()}
        return scan(project, logs=(Repo(tmp_path / "logs").write(rooted).path,), **options)

    return read


def jsonl(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def counts(result, *names):
    metrics = metrics_of(result.reports["reports/agent-logs/local.json"])
    return [metrics[name] for name in names]


def user(content, **flags):
    return {"type": "user", "cwd": "ROOT", "message": {"role": "user", "content": content}, **flags}


def call(key, name, **given):
    return {
        "type": "assistant",
        "message": {"content": [{"type": "tool_use", "id": key, "name": name, "input": given}]},
    }


def failure(key, **flags):
    return user([{"type": "tool_result", "tool_use_id": key, "content": "private", "is_error": True}], **flags)


def codex(kind, name, /, **payload):
    return {"type": kind, "payload": {"type": name, **payload}}


def header(name, **payload):
    return {"type": "session_meta", "payload": {"id": name, "cwd": "ROOT", "source": "cli", **payload}}


def test_claude_code(read, project):
    session = [
        {"type": "summary"},
        user("private request"),
        user("injected", isMeta=True),
        user("<command-name>/ship</command-name>"),
        user([{"type": "text", "text": "<ide_selection>x</ide_selection>"}]),
        *[call("1", "Read", file_path="ROOT/docs/guide.md")] * 2,
        call("2", "mcp__my_db__query"),
        failure("2"),
        call("3", "Skill", skill="private-skill"),
        call("4", "Read", file_path="/elsewhere/private.md"),
        failure("4", toolDenialKind="user-rejected"),
        user("[Request interrupted by user for tool use]"),
    ]
    result = read(
        {
            "p/s1.jsonl": "\ufeff" + jsonl(session).replace("\n", "\r\n") + '\n{"type": "user", "mess',
            "p/s1/subagents/agent-a.jsonl": [user("task", isSidechain=True), call("5", "Bash")],
            "p/agent-b.jsonl": [user("task", isSidechain=True, sessionId="s1"), call("6", "Bash")],
            "p/s2.jsonl": [user("Hello", cwd="ROOT-other")],
            "history.jsonl": [user("Not a transcript")],
        }
    )
    assert counts(result, "sessions_parsed", "human_messages", "tool_calls", "tool_errors") == [1, 1, 6, 1]
    used = counts(result, "skills_used", "servers_used", "documents_read")
    assert used == [{SHIP: 1}, {".mcp.json/my-db": 1}, {"docs/guide.md": 1}]
    [left_out] = counts(result, "left_out")
    assert (left_out["bad_lines"], left_out["files_of_other_projects"]) == (1, 1)
    assert result.document["summary"]["sessions_with_frustration_signals"] == {"value": 0, "total": 1}
    assert "private" not in json.dumps(result)
    assert str(project.path) not in json.dumps(result)


def test_a_slash_command_can_be_a_whole_session(read):
    ship, clear = (user(f"<command-name>/{name}</command-name>") for name in ("ship", "clear"))
    result = read({"a.jsonl": [ship, call("1", "Bash")], "b.jsonl": [clear]})
    assert counts(result, "sessions_parsed", "skills_used") == [1, {SHIP: 1}]


def test_the_output_of_a_shell_escape_is_no_message(read):
    session = [user("Go"), user("<bash-input>make</bash-input>"), user("<bash-stdout>2 still failing</bash-stdout>")]
    assert counts(read({"a.jsonl": session}), "human_messages", "sessions_with_frustration_signals") == [1, 0]


@pytest.mark.parametrize("folder", ["ROOT/.claude/worktrees/cart", "ROOT/.worktrees/cart"])
@pytest.mark.parametrize("is_still_there", [False, True])
def test_a_session_in_a_worktree_uses_the_files_of_the_repository(read, project, folder, is_still_there):
    if is_still_there:
        project.git("worktree", "add", "-q", folder.removeprefix("ROOT/"))
    loaded = {"type": "attachment", "attachment": {"type": "instructions", "files": [{"path": f"{folder}/CLAUDE.md"}]}}
    session = [user("Go", cwd=folder), loaded, call("1", "Read", file_path=f"{folder}/docs/guide.md")]
    used = counts(read({"a.jsonl": session}), "files_loaded", "documents_read")
    assert used == [{"CLAUDE.md": 1}, {"docs/guide.md": 1}]


def test_codex(read):
    shell = json.dumps({"command": ["bash", "-lc", f"sed -n '1,9p' {SHIP} && cat docs/guide.md"]})
    legacy = [
        codex("event_msg", "user_message", message="Go"),
        codex("response_item", "message", role="user", content=[{"text": "Go"}]),
        codex("response_item", "function_call", name="shell", arguments=shell, call_id="1"),
        codex("event_msg", "exec_command_end", call_id="1", exit_code=1),
        codex("response_item", "function_call_output", call_id="1", output="Exit code: 1\nOutput:\n"),
        codex("response_item", "function_call", name="shell", arguments="{", call_id="2"),
        codex("response_item", "function_call_output", call_id="2", output="Exit code: 0\nOutput:\nExit code: 1"),
        codex("response_item", "function_call", name="q", namespace="mcp__my_db__", call_id="3"),
        codex("response_item", "function_call_output", call_id="3", output='{"metadata": {"exit_code": 2}}'),
    ]
    paginated = [
        codex("event_msg", "item_completed", item={"type": "UserMessage", "content": [{"text": "Go"}]}),
        codex(
            "event_msg",
            "item_completed",
            item={"type": "McpToolCall", "id": "4", "server": "spare", "status": "failed"},
        ),
        *[codex("event_msg", "turn_aborted", reason="interrupted")] * 2,
    ]
    result = read(
        {
            "rollout-a.jsonl": [header("a"), *legacy],
            "rollout-b.jsonl": [header("fork"), header("a"), *legacy],
            "rollout-c.jsonl": [header("c"), *paginated],
            "rollout-d.jsonl": [header("d", source={"subagent": "review"}), *legacy],
            "rollout-e.jsonl.zst": "",
        }
    )
    numbers = counts(result, "sessions_parsed", "sessions_with_frustration_signals", "tool_calls", "tool_errors")
    assert numbers == [3, 1, 4, 3]
    skills, servers, left_out = counts(result, "skills_used", "servers_used", "left_out")
    assert (list(skills), list(servers)) == ([SHIP], [".mcp.json/my-db", ".mcp.json/spare"])
    assert left_out["compressed_files"] == 1


@pytest.mark.parametrize(
    ("line", "code", "errors"),
    [("rg cart", 1, 0), ("cd src && git grep cart", 1, 0), ("rg '('", 2, 3), ("rg cart && make", 1, 3)],
)
def test_a_search_without_a_match_is_no_error(read, line, code, errors):
    command = ["bash", "-lc", line]
    item = {"type": "CommandExecution", "id": "3", "command": command, "status": "failed", "exit_code": code}
    session = [
        header("a"),
        codex("event_msg", "user_message", message="Go"),
        codex("response_item", "function_call", name="exec_command", arguments=json.dumps({"cmd": line}), call_id="1"),
        codex("response_item", "function_call_output", call_id="1", output=f"Process exited with code {code}\n"),
        codex("event_msg", "exec_command_end", call_id="2", command=command, exit_code=code),
        codex("event_msg", "item_completed", item=item),
    ]
    assert counts(read({"a.jsonl": session}), "tool_calls", "tool_errors") == [3, errors]


@pytest.mark.parametrize("copy", ["backup/a.jsonl", "a copy.jsonl"])
@pytest.mark.parametrize(
    ("start", "message"),
    [(user("Go", sessionId="a"), user("On")), (header("a"), codex("event_msg", "user_message", message="On"))],
    ids=["claude", "codex"],
)
def test_of_a_transcript_and_its_copy_the_longer_counts(read, copy, start, message):
    session = [start | {"timestamp": "2026-06-01T12:00:00Z"}, message, message]
    alone = counts(read({"a.jsonl": session}), "sessions_parsed", "human_messages")
    assert counts(read({copy: session[:2]}), "sessions_parsed", "human_messages") == alone


def test_cursor(read, project):
    uses = [
        {"type": "tool_use", "name": "CallMcpTool", "input": {"server": "user-my-db"}},
        {"type": "tool_use", "name": "Read", "input": {"path": f"ROOT/{SHIP}"}},
    ]
    session = [
        {"role": "user", "message": {"content": [{"type": "text", "text": "<user_query>Go</user_query>"}]}},
        {"role": "assistant", "message": {"content": uses}},
    ]
    ours = "projects/" + re.sub(r"\W+", "-", str(project.path)).strip("-")
    result = read(
        {
            f"{ours}/agent-transcripts/a/a.jsonl": session,
            f"{ours}-src/agent-transcripts/b.txt": "user:\nGo\nassistant:\n[Tool call] Shell\nuser:\nYou broke it\n",
            f"{ours}-other/agent-transcripts/c.jsonl": session,
        }
    )
    numbers = counts(result, "sessions_parsed", "sessions_with_frustration_signals", "tool_calls", "tool_errors")
    assert numbers == [2, 1, 3, None]
    assert counts(result, "skills_used", "servers_used") == [{SHIP: 1}, {".mcp.json/my-db": 1}]


@pytest.mark.parametrize(
    ("messages", "is_frustrated"),
    [
        (["Go", "That\u2019s  WRONG"], True),
        (["The build is still broken"], False),
        (["Go", "It prints `still failing`\n> wtf\n```\nyou broke\n```"], False),
        (["Go", "Is the newtfield undo thatch ready?"], False),
    ],
)
def test_frustration_phrases(messages, is_frustrated):
    session = Session("Codex")
    for message in messages:
        session.hear(message)
    assert session.is_frustrated == is_frustrated


def test_repeated_errors_corrections_and_what_nobody_used(read, tmp_path):
    session = [user("Go"), call("1", "Edit", file_path="ROOT/src/app.py"), failure("1"), user("I told you")]
    colleague = report("agent_logs", skills_used={SHIP: 1}, servers_used={".mcp.json/my-db": 1})
    others = Repo(tmp_path / "others").write({"ana.json": json.dumps(colleague)}).path
    result = read({f"s{number}.jsonl": session for number in range(5)}, reports=others)
    logs, inventory = (result.reports[f"reports/{name}.json"] for name in ("agent-logs/local", "context-inventory"))
    assert {item["subcategory"]: item["affected_areas"] for item in logs["insights"]} == {
        "RAF-102": ["src/app.py"],
        "RAF-103": ["src/app.py"],
    }
    idle = sorted(path for item in on_topic(inventory, "unused") for path in item["affected_areas"])
    assert idle == [".claude/skills/idle/SKILL.md", ".mcp.json/spare"]


def test_few_sessions_call_nothing_unused(read):
    assert on_topic(read({"s.jsonl": [user("Go")]}).reports["reports/context-inventory.json"], "unused") == []


def test_logs_of_no_use_are_remarked_on(read, project, tmp_path):
    assert "1 transcript from another folder" in read({"s.jsonl": [user("Go", cwd="/elsewhere")]}).remarks[0]
    with pytest.raises(ScopeatlasError, match="do not exist"):
        scan(project, logs=(tmp_path / "nowhere",))


def test_memory_does_not_grow_with_a_transcript_or_a_line(project, tmp_path, monkeypatch):
    monkeypatch.setattr(transcripts, "MAX_LINE_BYTES", 100_000)
    lines = [user("word " * 2_000, cwd=str(project.path))] * 400
    (tmp_path / "s.jsonl").write_text(jsonl([*lines, user("x" * 4_000_000), lines[0]]))
    reader = transcripts.Transcripts(project.analyze().atlas.tree, project.path)
    tracemalloc.start()
    [session] = reader.sessions([tmp_path / "s.jsonl"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (session.human_messages, reader.left_out["bad_lines"]) == (401, 1)
    assert peak < 1_000_000
