"""One thing in two spellings is one thing, and a word inside another is not that word."""

import pytest

from claim_support import drifted, verdicts, warnings


def test_a_profile_may_be_named_like_a_subcommand(after_change):
    text = "Run `docker compose --profile build up web` or `docker compose -f compose.yaml logs -f worker`."
    assert after_change(text, {"compose.yaml": "services:\n  web: {}\n"}, {"a.md": "A"}) == ["worker"]


def test_just_takes_a_folder_before_a_recipe(after_change):
    files = {"justfile": "all:\n  true\n", "web/justfile": "serve:\n  true\nbundle:\n  one\n"}
    renamed = {"web/justfile": "serve:\n  true\npack:\n  one\n"}
    assert after_change("Run `just web/serve`, `just web/` and `just web/bundle`.", files, renamed) == [
        "bundle -> pack"
    ]


@pytest.mark.parametrize(
    "today", ["pytest_cov\n", "pytest-cov==5.0 \\\n    --hash=sha256:aa\n", "pytest-cov==5.0 --hash=sha256:aa\n"]
)
def test_a_requirement_that_is_only_rewritten_stays(tmp_path, today):
    before = {"AGENTS.md": "We use `pytest-cov` for coverage.\n", "requirements.txt": "pytest-cov\n"}
    assert "stale" not in verdicts(drifted(tmp_path, before, {"requirements.txt": today})).values()


def test_poetry_gives_a_version_in_a_table(repo):
    manifest = '[tool.poetry.dependencies]\ndjango = {version = "^5.0", extras = ["argon2"]}\n'
    assert warnings(repo({"AGENTS.md": "Django 4.2 is the framework.\n", "pyproject.toml": manifest})) == ["4.2"]


@pytest.mark.parametrize(("hooks", "expected"), [("types: [javascript]", ["AVA"]), ("id: ava", [])])
def test_a_hook_keeps_only_the_tool_that_it_names(after_change, hooks, expected):
    before = {"package.json": '{"devDependencies": {"ava": "5"}}', ".pre-commit-config.yaml": hooks}
    after = {"package.json": '{"devDependencies": {"vitest": "1"}}'}
    assert after_change("Tests are run with AVA.", before, after) == expected


@pytest.mark.parametrize(("name", "is_reported"), [("pull-latest", True), ("runTests", False), ("pytest", False)])
def test_only_a_test_may_be_made_up(repo, name, is_reported):
    made = repo({"AGENTS.md": f"```sh\n./scripts/{name}.sh\n```\n", "scripts/a.sh": "true\n"})
    assert bool(warnings(made)) == is_reported


@pytest.mark.parametrize(("page", "verdict"), [("exchanges", "stale"), ("api-changes", None), ("ApiChanges", None)])
def test_only_a_list_of_changes_is_a_record(tmp_path, page, verdict):
    files = {"AGENTS.md": f"See [it](docs/{page}.md).\n", f"docs/{page}.md": "It is in `src/rates.py`.\n"}
    made = drifted(tmp_path, files | {"src/rates.py": "a = 1\n", "src/b.py": "b\n"}, {"src/rates.py": None})
    assert verdicts(made).get("src/rates.py") == verdict


@pytest.mark.parametrize(
    ("path", "config"),
    [
        (".kiro/settings/mcp.json", '{"mcpServers": {"shop-db": {"command": "db"}}}'),
        ("opencode.json", '{"mcp": {"shop-db": {"type": "local", "command": ["db"]}}}'),
        (".codex/config.toml", '[mcp_servers.shop-db]\ncommand = "db"\n'),
    ],
)
def test_a_server_is_missed_in_any_agents_config(after_change, path, config):
    assert after_change("Use the `shop-db` MCP server for queries.", {path: config}, {path: None}) == ["shop-db"]
