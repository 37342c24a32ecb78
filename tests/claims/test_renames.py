"""Which new name is written in the place of an old one, and when none is."""

import json

import pytest

from claim_support import BEFORE, CODE, drifted, skill, warnings

CONSTANTS = 'export const API_URL = "/api"\nexport const {}\nexport const LOCALE = "en"\n'


def scripts(**named):
    return {"package.json": json.dumps({"scripts": named}, indent=2)}


@pytest.mark.parametrize(
    ("old", "new", "repair"),
    [
        ("MAX_UPLOAD = 25", "SIZE_LIMIT = 25", "SIZE_LIMIT"),
        ("MAX_UPLOAD = 25", "UPLOAD_LIMIT = 50", "UPLOAD_LIMIT"),
        ("MAX_UPLOAD = 25", "POLL_SECONDS = 300", None),
        ("DISABLE_AUTH = flag", "ENABLE_AUTH = flag", None),
        ("WAIT_MS = wait", "WAIT_SECONDS = wait", None),
        ("NO_CART_DEMO = flag", "BASKET_DEMO = flag", "BASKET_DEMO"),
    ],
)
def test_only_a_name_of_the_same_sense_is_written(after_change, old, new, repair):
    name = old.split()[0]
    found = after_change(f"Mind `{name}`.", {"a.ts": CONSTANTS.format(old)}, {"a.ts": CONSTANTS.format(new)})
    assert found == [f"{name} -> {repair}" if repair else name]


def test_neighbours_that_are_renamed_together(after_change):
    code = CONSTANTS.format("{} = 25\nexport const {} = 300")
    before, after = {"a.ts": code.format("MAX_UPLOAD", "POLL_WAIT")}, {"a.ts": code.format("SIZE_CAP", "RETRY_GAP")}
    assert after_change("Mind `MAX_UPLOAD`.", before, after) == ["MAX_UPLOAD -> SIZE_CAP"]


def test_a_file_of_one_constant(after_change):
    found = after_change("Mind `MAX_TRIES`.", {"a.py": "MAX_TRIES = 3\n"}, {"a.py": "RETRY_LIMIT = 3\n"})
    assert found == ["MAX_TRIES -> RETRY_LIMIT"]


def test_a_second_rename_is_followed(tmp_path):
    before = BEFORE | {"AGENTS.md": "Use `cartTotal()`.\n"}
    made = drifted(tmp_path, before, {"src/shop/cart.ts": CODE.replace("cartTotal", "orderSum")})
    first = made.git("rev-parse", "--short=7", "HEAD").strip()
    [found] = made.write({"src/shop/cart.ts": CODE.replace("cartTotal", "sumUp")}).commit().diagnostics("stale-symbol")
    assert f"renamed to `orderSum` in {first}" in found.message
    assert found.message.endswith("and later to `sumUp`.")
    assert warnings(made) == ["cartTotal -> sumUp"]


def test_a_rename_that_was_undone_is_not_blamed(tmp_path):
    renamed = {"src/shop/cart.ts": CODE.replace("cartTotal", "orderSum")}
    made = drifted(tmp_path, BEFORE | {"AGENTS.md": "Use `cartTotal()`.\n"}, renamed)
    [found] = made.write(BEFORE).commit().write(renamed).diagnostics("stale-symbol")
    assert found.message == "`cartTotal` is no longer in the code; it was renamed to `orderSum`."


@pytest.mark.parametrize(
    ("command", "path", "text", "old", "new"),
    [
        ("make test-unit", "Makefile", ".PHONY: {0}\n{0}: build\n\tgo test\n", "test-unit", "unit"),
        ("make vet", "Makefile", "{0}:\n\techo {0} starts\n\tgo tool scan\n", "vet", "audit"),
        ("just lint", "justfile", "{} *args:\n  ruff check\n", "lint", "check"),
        ("docker compose up db", "compose.yml", "services:\n  {}:\n    image: postgres:15\n", "db", "postgres"),
        ("tox -e lint", "tox.ini", "[testenv:{}]\ncommands = ruff\n", "lint", "style"),
        ("poetry install --with lint", "pyproject.toml", "[tool.poetry.group.{}.dependencies]\na = 1\n", "lint", "qa"),
        ("npm run test", "package.json", '{{"scripts": {{\n"{}": "playwright test"\n}}}}', "test", "test:all"),
    ],
)
def test_a_task_whose_words_were_there_before(after_change, command, path, text, old, new):
    assert after_change(f"Run `{command}`.", {path: text.format(old)}, {path: text.format(new)}) == [f"{old} -> {new}"]


@pytest.mark.parametrize(
    ("command", "path", "text"),
    [
        ("just lint", "justfile", "{}:\n  {}\n"),
        ("just lint", "justfile", "{}:\n  #!/usr/bin/env bash\n  set -euo pipefail\n  {}\n"),
        ("task lint", "Taskfile.yml", "tasks:\n  {}:\n    cmds:\n      - {}\n"),
        ("docker compose up lint", "compose.yml", "services:\n  {}:\n    build: .\n    command: {}\n"),
        ("tox -e lint", "tox.ini", "[testenv:{}]\nskip_install = true\ncommands = {}\n"),
    ],
)
def test_another_task_in_its_place_is_no_rename(after_change, command, path, text):
    before, after = {path: text.format("lint", "ruff check")}, {path: text.format("ship", "twine upload dist")}
    assert after_change(f"Run `{command}`.", before, after) == ["lint"]


def test_another_server_in_its_place_is_no_rename(after_change):
    config = '{{"mcpServers": {{"{0}": {{"type": "http", "url": "https://{0}.test/mcp"}}}}}}'
    before, after = ({".mcp.json": config.format(name)} for name in ("orders", "errors"))
    assert after_change("Use the `orders` MCP server.", before, after) == ["orders"]


def test_no_alias_leads_out_of_its_folder(after_change):
    before = {"src/ui/button.tsx": CODE, "src/main.ts": "run()\n"}
    after = {"src/ui/button.tsx": None, "packages/kit/src/button.tsx": CODE}
    assert after_change("Import `@/ui/button`.", before, after) == ["ui/button"]


@pytest.mark.parametrize(
    ("command", "new", "typed"),
    [
        ("npm start", "serve", "run serve"),
        ("npm run start", "serve", "serve"),
        ("pnpm start", "serve", "serve"),
        ("pnpm start", "deploy", "run deploy"),
    ],
)
def test_a_repair_adds_run_where_the_tool_needs_it(after_change, command, new, typed):
    found = after_change(f"Run `{command}`.", scripts(start="node app.js"), scripts(**{new: "node app.js"}))
    assert found == [f"start -> {typed}"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("sync_orders", "pull_orders", "sync-orders -> pull-orders"),
        ("dry_run", "dry_only", "--dry-run -> --dry-only"),
        ("dry_run", "force", "--dry-run"),
    ],
)
def test_an_argument_is_spelt_as_its_parser_does(after_change, old, new, expected):
    code = "@main.command()\ndef sync_orders(dry_run: bool = False):\n    print(1)\n"
    before = {"pyproject.toml": '[project.scripts]\nshop = "cli:main"\n', "cli.py": code}
    assert after_change("Run `shop sync-orders --dry-run`.", before, {"cli.py": code.replace(old, new)}) == [expected]


def test_a_built_program_is_known_by_its_name(after_change):
    code = 'func main() {\n\ta.Flags().Bool("dry-run", false, "print only")\n}\n'
    before = {"go.mod": "module host.test/a\n", "cmd/shop/main.go": code}
    found = after_change("Run `./bin/shop --dry-run`.", before, {"cmd/shop/main.go": code.replace("dry-", "plan-")})
    assert found == ["--dry-run -> --plan-run"]


def test_a_renamed_export(after_change):
    manifest = '{{"name": "@shop/core", "exports": {{"./{}": "./src/money.ts"}}}}'
    before, after = ({"core/package.json": manifest.format(name)} for name in ("money", "coins"))
    assert after_change("Use `@shop/core/money`.", before, after) == ["@shop/core/money -> @shop/core/coins"]


@pytest.mark.parametrize(
    ("text", "expected"), [("Use the `orders` MCP server.", "orders -> sales"), ("Ask the Orders MCP.", "Orders")]
)
def test_a_renamed_server(after_change, text, expected):
    config = '{{"mcpServers": {{\n"{}": {{"command": "node", "args": ["--stdio"]}}\n}}}}'
    assert after_change(text, {".mcp.json": config.format("orders")}, {".mcp.json": config.format("sales")}) == [
        expected
    ]


@pytest.mark.parametrize(
    ("text", "path", "config"),
    [
        ("Run `npm run orders`.", "package.json", '{{"scripts": {{\n"{}": "node orders"\n}}}}'),
        ("Use the `orders` MCP server.", ".mcp.json", '{{"mcpServers": {{"{}": {{"command": "node"}}}}}}'),
    ],
)
def test_only_a_plain_name_is_written(after_change, text, path, config):
    assert after_change(text, {path: config.format("orders")}, {path: config.format("a` && b `c")}) == ["orders"]


def test_only_a_plain_export_is_written(after_change):
    manifest = '{{"name": "@shop/core", "exports": {{"./{}": "./src/money.ts"}}}}'
    before, after = ({"core/package.json": manifest.format(name)} for name in ("money", "a` && b `c"))
    assert after_change("Use `@shop/core/money`.", before, after) == ["@shop/core/money"]


def test_a_plugin_may_bring_a_server(after_change):
    before = {".mcp.json": '{"mcpServers": {"orders": {"command": "node"}}}'}
    after = {".mcp.json": None, ".claude/settings.json": '{"enabledPlugins": {"orders@shop": true}}'}
    assert after_change("Use the `orders` MCP server.", before, after) == []


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ("| Skill | When |\n|---|---|\n| `cut-release` | Fridays |", True),
        ('Pass `subagent_type: "cut-release"`.', True),
        ("Call `Skill(cut-release)`.", True),
        ("Ask @cut-release first.", True),
        ("Type:\n\n```\n/cut-release 1.2\n```", True),
        ("发布时使用 `cut-release` 技能。", True),
        ("| Branch | When |\n|---|---|\n| `cut-release` | Fridays |", False),
        ("Run `/cut-release` for a new endpoint.", True),
        ("The probe asks `GET /cut-release`.", False),
        ("Install @cut-release/core.", False),
    ],
)
def test_ways_to_name_a_skill(after_change, text, is_named):
    before = skill("cut-release", "Tag it.")
    assert after_change(text, before, dict.fromkeys(before)) == ["cut-release"] * is_named
