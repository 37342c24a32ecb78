"""Setups as people write them, and repairs after which `check` passes."""

import json

import pytest

CODE = {"src/api/a.ts": "", "src/ui/b.ts": ""}
BODY = "".join(f"Line {number} of the guide.\n" for number in range(9))


def faults(made):
    return [item.code for item in made.analyze().diagnostics if item.severity != "info"]


def hook(command):
    hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}
    return {".claude/settings.json": json.dumps({"hooks": hooks})}


SERVER = {"mcpServers": {"a": {"command": "uv", "args": ["run", "--directory=tools/mcp", "server.py"]}}}


@pytest.mark.parametrize(
    "files",
    [
        {".mcp.json": json.dumps(SERVER), "tools/mcp/server.py": ""},
        hook('case "$f" in *.env|db/schema.rb) exit 2;; esac'),
        hook('[[ "$f" =~ (src/app.ts|db/schema.rb) ]] && exit 2'),
        hook('case "$f" in\n  (*.md) ;;\n  db/schema.rb | db/seeds.rb) exit 2 ;;\nesac'),
        hook("kept=(db/schema.rb db/seeds.rb); exit 0"),
        {"CLAUDE.md": "Cite code as [filename.ts](src/filename.ts#L42), or with the @filename.md syntax.\n"},
        {
            ".claude/mcp.json": '{"mcpServers": {}}',
            ".github/workflows/a.yml": "run: claude --mcp-config .claude/mcp.json\n",
        },
        {"CLAUDE.md": "Emails match ^[a-z](\\w+)@.\n"},
        {"CLAUDE.md": "# Shop\n\nSee [it](#shop-api-).\n\n## Shop API ![CI](https://example.com/b.svg)\n"},
        {"CLAUDE.md": "<example>\n@docs/guide.md\n</example>\n", "docs/guide.md": BODY},
        {"CLAUDE.md": "<rules>\n<!--\n@docs/guide.md\n-->\n</rules>\n", "docs/guide.md": BODY},
        {"CLAUDE.md": "See [it](#scopeatlas-ignore-comments).\n\n## scopeatlas-ignore-comments\n"},
    ],
)
def test_a_valid_setup_has_no_fault(repo, files):
    assert faults(repo(files)) == []


@pytest.mark.parametrize(
    "command",
    [
        'case "$(jq -r .file)" in *.py|db/schema.rb) $CLAUDE_PROJECT_DIR/tools/lint.sh;; esac',
        '[[ "$f" =~ (src/app.ts|db/schema.rb) ]] && $CLAUDE_PROJECT_DIR/tools/lint.sh',
        "kept=(db/schema.rb); $CLAUDE_PROJECT_DIR/tools/lint.sh",
    ],
)
def test_a_script_is_found_beside_patterns_and_arrays(repo, command):
    assert [found.subject for found in repo(hook(command)).diagnostics("missing-script")] == ["tools/lint.sh"]


def test_a_comment_that_opens_a_range_is_said_to_suppress_nothing(repo):
    made = repo({"CLAUDE.md": "<!-- scopeatlas-ignore-start -->\nText.\n<!-- scopeatlas-ignore-end -->\n"})
    assert [found.sources[0].start_line for found in made.diagnostics("invalid-config")] == [1]


@pytest.mark.parametrize(("name", "severity"), [("AGENTS.md", "info"), ("GUIDE.md", "error")])
def test_an_import_that_fails_from_a_symlink_is_harmless_if_it_also_works(repo, name, severity):
    files = {name: "@docs/guide.md\n", "docs/guide.md": BODY, ".github/copilot-instructions.md": "Be brief.\n"}
    made = repo(files, symlinks={".claude/CLAUDE.md": f"../{name}"})
    assert made.reported("broken-import") == [f"{severity} {name}:1"]


def test_an_import_between_tags_is_inert_until_it_is_set_off(repo):
    made = repo({"CLAUDE.md": "<rules>\n@docs/guide.md\n</rules>\n", "docs/guide.md": BODY})
    assert made.reported("inert-import") == ["warning CLAUDE.md:2"]
    made.write({"CLAUDE.md": "<rules>\n\n@docs/guide.md\n\n</rules>\n"})
    assert [scope.path for scope in made.analyze().chain("claude", ".").scopes] == ["CLAUDE.md", "docs/guide.md"]


@pytest.mark.parametrize(
    ("path", "text", "new", "expected"),
    [
        (".kiro/steering/a.md", "#[[file:docs/guide.md]]", "handbook/guide.md", "#[[file:handbook/guide.md]]"),
        ("GEMINI.md", "@docs/guide.md", "_docs/guide.md", "@./_docs/guide.md"),
        ("CLAUDE.md", "@docs/guide.md", "docs/guide.mdx", "@docs/guide.md"),
    ],
)
def test_a_moved_import_is_written_as_its_agent_reads_it(repo, path, text, new, expected):
    made = repo({path: f"{text}\n", new: BODY}, renamed={"docs/guide.md": new})
    made.run("fix", "--write")
    assert (made.path / path).read_text() == f"{expected}\n"


@pytest.mark.parametrize(
    ("path", "header"),
    [
        (".github/instructions/a.instructions.md", "globs: **/*.ts"),
        (".clinerules/a.md", "globs: **/*.ts"),
        (".kiro/steering/a.md", "globs: src/api/**, src/ui/**"),
        (".cursor/rules/a.md", "description: TS\nglobs: **/*.ts\nalwaysApply: false"),
    ],
)
def test_one_run_of_fix_makes_a_rule_load_where_it_is_meant_to(repo, path, header):
    made = repo(CODE | {path: f"---\n{header}\n---\nBe strict.\n"})
    assert faults(made)
    made.run("fix", "--write")
    assert faults(made) == []


def test_a_file_that_the_readme_links_to_is_not_renamed(repo):
    rule = {".cursor/rules/a.md": "---\nalwaysApply: true\n---\nBe strict.\n"}
    [fault] = repo(rule | {"README.md": "See [it](.cursor/rules/a.md).\n"}).diagnostics("never-loaded")
    assert not fault.edits


def test_a_comment_is_not_quoted_into_a_glob(repo):
    made = repo(CODE | {".github/instructions/a.instructions.md": "---\napplyTo: **/*.ts # code\n---\nBe strict.\n"})
    assert made.run("fix").out == ""


def test_a_span_with_our_name_does_not_cancel_a_suppression(repo):
    text = "Read `src/b.py`, then `scopeatlas-site`. <!-- scopeatlas-ignore stale-path: made later -->\n"
    assert faults(repo({"AGENTS.md": text, "src/a.py": ""}, removed={"src/b.py": "b = 1\n"})) == []


def test_a_flag_of_the_script_does_not_hide_that_it_is_missing(repo):
    assert faults(repo(hook("node scripts/lint.js --dir=src"))) == ["missing-script"]


def test_a_link_to_a_real_file_named_like_a_placeholder(repo):
    made = repo({"AGENTS.md": "See [it](a/filename.ts).\n", "a/b.ts": BODY}, renamed={"a/filename.ts": "a/b.ts"})
    assert faults(made) == ["broken-reference"]


def test_a_renamed_rule_is_not_said_to_be_ignored(repo):
    outcome = repo({".cursor/rules/a.md": "---\nalwaysApply: true\n---\nBe strict.\n"}).run("fix", "--write")
    assert outcome.err.endswith("repaired.\nMade 1 repair in 1 file.\n")


@pytest.mark.parametrize(("command", "advice"), [("npx -y @shop/db", "The whole line"), ("bin/my db", "Add the")])
def test_a_server_whose_command_holds_its_arguments(repo, command, advice):
    [found] = repo({".mcp.json": json.dumps({"mcpServers": {"db": {"command": command}}})}).diagnostics(
        "missing-script"
    )
    assert found.suggestion.startswith(advice)


@pytest.mark.parametrize(("source", "severity"), [("libs/db/src/a.py", "info"), ("libs/web/src/a.py", "warning")])
def test_a_glob_that_counts_from_its_own_package(repo, source, severity):
    rule = {"libs/db/.github/instructions/a.instructions.md": "---\napplyTo: src/**/*.py\n---\nBe brief.\n"}
    made = repo(rule | {source: "", ".github/copilot-instructions.md": "Be kind.\n"})
    assert [one.severity for one in made.diagnostics("dead-glob")] == [severity]


@pytest.mark.parametrize(("folder", "severity"), [("review.testdata", "info"), ("make-testdata", "warning")])
def test_data_for_the_test_of_a_subagent(repo, folder, severity):
    made = repo({f".claude/agents/{folder}/01-clean.md": "# A clean page\n\nIt has no fault.\n"})
    assert [one.severity for one in made.diagnostics("never-loaded")] == [severity]


@pytest.mark.parametrize(
    ("command", "advice"), [("npx @shop/db", "The whole line is taken"), ("My Tools/db.sh", "Add the script")]
)
def test_a_server_whose_command_has_a_space(repo, command, advice):
    made = repo({".mcp.json": json.dumps({"mcpServers": {"db": {"command": command}}}), "My Tools/a.sh": ""})
    [found] = made.diagnostics("missing-script")
    assert found.suggestion.startswith(advice)
