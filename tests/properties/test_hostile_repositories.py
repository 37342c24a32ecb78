"""Each scan runs in a process that is killed past its memory or CPU time, both far above what it needs."""

import json
import os
import resource
import subprocess
import sys

import pytest

from scopeatlas.model.limits import MAX_FILE_BYTES, MAX_FILE_LINES

MEMORY_BYTES, CPU_SECONDS = 1 << 30, 30
SOUND = {"sound/AGENTS.md": "See [this](gone.md).\n"}
RULE = ".claude/rules/a.md"


def header(lines):
    return f"---\n{lines}\n---\nText.\n"


def doubling(entry):
    return header(
        "a0: &a0 {x: y}\n" + "\n".join(f"a{n + 1}: &a{n + 1} " + entry.replace("N", str(n)) for n in range(40))
    )


PAST_A_LIMIT = {
    "big/AGENTS.md": "x" * (MAX_FILE_BYTES + 1),
    "lines/AGENTS.md": "a\n" * (MAX_FILE_LINES + 1),
    "quotes/AGENTS.md": ">" * 100_000 + " a",
    "lists/AGENTS.md": "- " * 100_000 + "a",
    "emphasis/AGENTS.md": "*a* " * 1_000_000,
    "sections/AGENTS.md": f"# {'h' * 250}\n" + "- a\n" * 40_000,
    "header/AGENTS.md": header("a: b\n" * 20_000),
    "yaml/AGENTS.md": header("a: " + "[" * 100 + "]" * 100),
    "aliases/AGENTS.md": doubling("[*aN, *aN]"),
    "merges/AGENTS.md": doubling("{<<: [*aN, *aN]}"),
    "long-aliases/AGENTS.md": header(f"a: &a {'x ' * 20_000}\nb: [{'*a,' * 5_000}]"),
    "circle/AGENTS.md": header("a: &a [*a, *a]"),
    "number/AGENTS.md": header("a: 0x" + "f" * 10_000),
    "deep/.mcp.json": "[" * 1_000_000,
    "wide/.mcp.json": "[" + "1," * 1_000_000 + "1]",
    "deep/.codex/config.toml": "a = " + "[" * 100_000,
    "dotted/.codex/config.toml": "a." * 500_000 + "a = 1",
}
BACKTRACKING = ["key={", "token: ", "://a@", "|key", "eyJa.", "[a](", "`a``", "<!--", "@a ", "a/", "-", " ", "a1"]
HOSTILE = {
    "text that backtracks": {
        f"{number}/CLAUDE.md": f"{start}{unit * (100_000 // len(unit))}"
        for number, (start, unit) in enumerate([*(("", unit) for unit in BACKTRACKING), ("env: [", '\\"')])
    },
    "globs that backtrack": {
        "a" * 250: "",
        "a/" * 100 + "a": "",
        RULE: header(f"paths: ['{'*a' * 40}b', '{'**/a/' * 40}b', '{'{a,b}' * 40}', '{'{' * 400}', '{'[' * 900}']"),
        ".cursor/rules/a.mdc": header(f"globs: {'*a' * 40}b, {'**/a/' * 40}b, {{1..999999999}}"),
        "scopeatlas.toml": f"exclude = ['{'*a' * 40}b']",
    },
    "imports that multiply": {f"f{level}.md": f"@f{level + 1}.md " * 200 for level in range(7)}
    | dict.fromkeys(["GEMINI.md", "CLAUDE.md"], "@f0.md " * 20_000),
    "imports by glob": {"AGENT.md": " ".join(f"@**/*{n}*" for n in range(5_000))} | {f"d/{n}": "x" for n in range(300)},
    "endless paths": {"CLAUDE.md": "@{0}a.md\n\n[a]({0}a.md)\n\n`{0}a.md`".format("a/" * 50_000), "a/b": ""},
    "long keys": {".mcp.json": f'{{"{"k" * 200}":' * 60 + "[" + "1," * 100_000 + "1]" + "}" * 60},
    "names that are not UTF-8": {os.fsdecode(b".claude/rules/\xff.md"): "x", os.fsdecode(b"\xfe/AGENTS.md"): "x"},
    "names with controls": {"a\nb\x1b[31m/AGENTS.md": "[a](b)", "::error::/CLAUDE.md": "@a.md", "-x/AGENTS.md": "x"},
    "values of the wrong type": {
        ".claude/settings.json": '{"hooks": {"Stop": [[], {"hooks": 1}]}, "permissions": 1, "skillOverrides": []}',
        ".mcp.json": '{"mcpServers": {"a": {"args": {}, "env": [1], "url": [], "command": 1}, "b": 1}}',
        ".gemini/settings.json": '{"context": {"fileName": ["", ".", "/", "../x", "\\u0000"]}}',
        ".claude/skills/a/SKILL.md": header("name: [1]\ndescription: {a: b}\npaths: {a: b}\nhooks: 1\n1: 2"),
        ".claude-plugin/marketplace.json": '{"plugins": [1, {"source": "/"}, {"source": ["../.."]}]}',
        "package.json": '{"scripts": [], "workspaces": 1, "packageManager": {}}',
        "AGENTS.md": "Run `npm run x` and [a](%00) [b](%ff) [c](//[) @a\x01.md",
    },
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run_capped(made, *arguments):
    command = [sys.executable, "-m", "scopeatlas", *map(str, arguments)]
    done = subprocess.run(command, cwd=made.path, capture_output=True, text=True, preexec_fn=cap, timeout=300)
    assert done.returncode in (0, 1), done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


def reported(made):
    """Every scan must also report the fault in the one sound file."""
    diagnostics = json.loads(run_capped(made, "check", "--format", "json"))["report"]["diagnostics"]
    found = {(item["code"], source["path"]) for item in diagnostics for source in item["sources"]}
    assert ("broken-reference", "sound/AGENTS.md") in found
    return found


def test_a_file_past_a_limit_is_skipped_and_the_rest_is_reported(repo):
    assert {path for code, path in reported(repo(SOUND | PAST_A_LIMIT)) if code == "skipped-file"} == set(PAST_A_LIMIT)


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files_are_scanned_within_the_caps(repo, name):
    reported(repo(SOUND | HOSTILE[name]))


def test_fifos_and_symlinks_neither_block_nor_leak(repo, tmp_path):
    (tmp_path / "outside.md").write_text("CANARY")
    fan_out = {f"d{level}/{name}": f"../d{level + 1}" for level in range(25) for name in "abcd"}
    links = {"CLAUDE.md": "../outside.md", "GEMINI.md": "GEMINI.md", ".claude/rules": "../d0", ".claude/skills": ".."}
    links |= {"b/AGENTS.md": os.fsdecode(b"\xff"), "c/AGENTS.md": "../fifo", ".cursor": "../", "up": ".."}
    made = repo(
        SOUND | {"AGENTS.md": "[a](up/outside.md) [b](fifo)", "d25/a.md": "x", "fifo": ""}, symlinks=links | fan_out
    )
    os.mkfifo(made.remove("fifo").path / "fifo")
    assert ("unsafe-reference", "AGENTS.md") in reported(made)
    for agent in ("claude", "gemini", "codex"):
        assert "CANARY" not in run_capped(made, "inspect", "b", "--agent", agent, "--format", "json")
