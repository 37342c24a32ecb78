"""What `--logs` tells of instructions and hooks, from transcripts that real agents wrote."""

import json
from pathlib import Path

import pytest

from insight_support import metrics_of, on_topic, scan
from scopeatlas.insights.logs.idle import ENOUGH_SESSIONS
from support import Repo

RECORDED = Path(__file__).parents[2] / "fixtures/transcripts"
CLAUDE, CODEX = "claude-code-2.1.358.jsonl", "codex-0.177.3.jsonl"
SETTINGS = ".claude/settings.json"
LOCAL = "reports/agent-logs/local.json"


@pytest.fixture
def orchard(repo):
    folder = RECORDED / "orchard"
    return repo(
        {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    )


@pytest.fixture
def logs(orchard, tmp_path):
    def logs(name, copies=1):
        text = (RECORDED / name).read_text().replace("/orchard", orchard.path.as_posix())
        sessions = {f"{n}.jsonl": text.replace('"sessionId":"', f'"sessionId":"{n}') for n in range(copies)}
        return Repo(tmp_path / f"logs-{copies}").write(sessions).path

    return logs


def test_claude_code_records_what_loaded(orchard, logs):
    metrics = metrics_of(scan(orchard, logs=(logs(CLAUDE),)).reports[LOCAL])
    assert list(metrics["files_loaded"]) == [".claude/rules/python.md", "AGENTS.md", "CLAUDE.md", "api/CLAUDE.md"]
    assert metrics["skills_used"] == {".claude/skills/ship/SKILL.md": 1}
    assert [metrics[name] for name in ("sessions_parsed", "human_messages", "tool_calls", "tool_errors")] == [
        1,
        1,
        5,
        0,
    ]


def test_codex_records_what_loaded(orchard, logs):
    metrics = metrics_of(scan(orchard, logs=(logs(CODEX),)).reports[LOCAL])
    assert list(metrics["files_loaded"]) == ["AGENTS.md", "api/AGENTS.md"]
    assert metrics["skills_used"] == {".agents/skills/release/SKILL.md": 1}
    assert [metrics[name] for name in ("sessions_parsed", "human_messages", "tool_calls", "tool_errors")] == [
        1,
        1,
        4,
        1,
    ]


def test_hook_times_are_those_of_the_transcript(orchard, logs):
    metrics = metrics_of(scan(orchard, logs=(logs(CLAUDE),)).reports[LOCAL])
    lines = (orchard.path / SETTINGS).read_text().splitlines()
    times = {
        json.loads(lines[hook["line"] - 1].partition(":")[2].rstrip(",")): (
            hook["runs"],
            hook["failed"],
            hook["total_ms"],
        )
        for hook in metrics["hook_times"]
    }
    assert times == {
        'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/slow.sh': (2, 0, 1216 + 1207),
        "sleep 0.4": (1, 0, 413),
        "sleep 0.1; echo bye": (1, 0, 108),
        "echo ready": (1, 0, 31),
        "sh .claude/hooks/broken.sh": (1, 1, 11),
        "echo noted": (1, 0, 3),
    }
    assert metrics["other_hook_runs"] == 1, "the one that timed out"


def test_hooks_of_the_user_are_counted_and_not_named(orchard, logs):
    result = scan(orchard.remove(SETTINGS), logs=(logs(CLAUDE),))
    metrics = metrics_of(result.reports[LOCAL])
    assert (metrics["hook_times"], metrics["other_hook_runs"]) == ([], 8)
    assert "sleep" not in json.dumps(result)


def test_slow_and_failing_hooks_need_repeated_runs(orchard, logs):
    assert on_topic(scan(orchard, logs=(logs(CLAUDE),)).reports[LOCAL], "hooks") == []
    insights = on_topic(scan(orchard, logs=(logs(CLAUDE, 3),)).reports[LOCAL], "hooks")
    assert [(insight["title"], len(insight["evidence"])) for insight in insights] == [
        ("1 hook failed in most recorded runs", 1),
        ("Agents waited 7 s for 1 hook at their tool calls", 1),
    ]


def unused(result, topic):
    insights = on_topic(result.reports["reports/context-inventory.json"], f"unused/{topic}")
    return [item["location"] for insight in insights for item in insight["evidence"]]


@pytest.mark.parametrize("transcript", [CLAUDE, CODEX])
def test_named_commands_and_paths(orchard, logs, transcript):
    names = metrics_of(scan(orchard, logs=(logs(transcript),)).reports[LOCAL])["names_used"]
    lint, reindex, test, design, invoices = 1, 0, 1, 1, 0
    assert [name["used"] for name in names] == [lint, reindex, test, design, invoices]


def test_no_sign_of_use_needs_enough_sessions(orchard, logs):
    too_few = scan(orchard, logs=(logs(CLAUDE, ENOUGH_SESSIONS - 1),))
    assert unused(too_few, "instructions") == unused(too_few, "scoped files") == []
    enough = scan(orchard, logs=(logs(CLAUDE, ENOUGH_SESSIONS),))
    assert unused(enough, "instructions") == ["AGENTS.md:4", "AGENTS.md:7"]
    assert unused(enough, "scoped files") == [".claude/rules/typescript.md", "web/CLAUDE.md"]


def test_trim_proposes_what_shows_no_sign_of_use(orchard, logs):
    def proposed(copies):
        outcome = orchard.run("trim", "--format", "json", "--logs", logs(CLAUDE, copies))
        assert f"Read {copies} sessions" in outcome.err
        return sorted(each["startLine"] for each in outcome.json["proposals"] if each["kind"] == "unused")

    assert proposed(ENOUGH_SESSIONS - 1) == []
    assert proposed(ENOUGH_SESSIONS) == [4, 7]


@pytest.mark.parametrize(
    "instruction",
    [
        "Never edit `docs/invoices.md`.",
        "Run `npm run reindex` before you commit.",
        "Do not touch:\n\n- `docs/invoices.md`",
        "Format amounts with `toCents`, as `docs/invoices.md` says.",
    ],
)
def test_an_instruction_that_is_obeyed_without_a_trace_is_not_unused(orchard, logs, instruction):
    orchard.write({"AGENTS.md": f"{instruction}\n"}).commit()
    result = scan(orchard, logs=(logs(CLAUDE, ENOUGH_SESSIONS),))
    assert [(name["sessions"], name["used"]) for name in metrics_of(result.reports[LOCAL])["names_used"]] == [(20, 0)]
    assert unused(result, "instructions") == []


def test_sessions_from_before_an_instruction_do_not_count(orchard, logs):
    orchard.write({"AGENTS.md": "The page is in `web/app.ts`.\n"}).commit(date="2030-01-01T00:00:00Z")
    result = scan(orchard, logs=(logs(CLAUDE, ENOUGH_SESSIONS),))
    assert [name["sessions"] for name in metrics_of(result.reports[LOCAL])["names_used"]] == [0]
    assert unused(result, "instructions") == []


def test_the_counts_of_several_people_add_up(orchard, logs, tmp_path):
    half = logs(CLAUDE, ENOUGH_SESSIONS // 2)
    colleague = scan(orchard, logs=(half,)).reports[LOCAL]
    metrics_of(colleague)["hook_times"].append({"runs": "many"})
    others = Repo(tmp_path / "others").write({"ana.json": json.dumps(colleague)}).path
    orchard.write({"AGENTS.md": "Welcome.\n\n" + (orchard.path / "AGENTS.md").read_text()})
    assert unused(scan(orchard, logs=(half,), reports=others), "instructions") == ["AGENTS.md:6", "AGENTS.md:9"]


@pytest.mark.parametrize("flags", [[], ["--no-source"]])
def test_the_use_page(orchard, logs, tmp_path, flags):
    site = tmp_path / "site"
    assert orchard.run("build", "-o", site, "--no-code", "--logs", logs(CLAUDE, ENOUGH_SESSIONS), *flags).code == 0
    page = (site / "use.html").read_text()
    assert "1,216 ms" in page
    assert "20 of 20" in page
    assert ("reindex" in page) == ("slow.sh" in page) == (not flags)
