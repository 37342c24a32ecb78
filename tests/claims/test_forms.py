"""Forms in which people write paths, commands and versions, and forms that only look like them."""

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


CART = {"src/lib/cartLines.js": "export const lines = [1, 2, 3]\n", "src/lib/tax.js": "export const tax = 1\n"}


def moved_to(path):
    return {"src/lib/cartLines.js": None, path: CART["src/lib/cartLines.js"]}


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("```sh\ncp src/lib/cartLines.js copy.js\n```", "src/lib/cartLines.js"),
        ("See `src/.../lib/cartLines.js`.", "lib/cartLines.js"),
        ("See `@/lib/cartLines.js`.", "lib/cartLines.js"),
        ("```mermaid\ngraph TD\n  A[src/lib/cartLines.js] --> B\n```", "src/lib/cartLines.js"),
        ("```\nsrc/\n└── 📁 lib/\n    └── 📄 cartLines.js\n```", "cartLines.js"),
        ("| Path | Use |\n|---|---|\n| `src/lib/cartLines.js` | Legacy cart API |", "src/lib/cartLines.js"),
    ],
)
def test_ways_to_give_a_path(after_change, text, old):
    assert after_change(text, CART, moved_to("src/lib/rows.js")) == [f"{old} -> {old.replace('cartLines', 'rows')}"]


def test_an_elided_path_is_not_given_a_second_start(after_change):
    assert after_change("See `src/.../lib/cartLines.js`.", CART, moved_to("web/rows.js")) == ["lib/cartLines.js"]


@pytest.mark.parametrize(
    "text",
    [
        "~~The cart is in `src/lib/cartLines.js`.~~",
        'Write `import { lines } from "./cartLines.js"`.',
        "```sh\ncp template.js src/lib/cartLines.js\n```",
        "Lege zum Beispiel `src/lib/report.js` an.",
        "例如，新建 `src/lib/report.js`。",  # noqa: RUF001
    ],
)
def test_what_only_looks_like_a_stale_path(after_change, text):
    assert after_change(text, CART, moved_to("src/lib/cartLines.ts")) == []


def test_a_path_in_a_container_is_not_rewritten(after_change):
    before, after = {"app/server.js": "listen(80)\n"}, {"app/server.js": None, "api/server.js": "listen(80)\n"}
    assert after_change("In the container it is `/app/server.js`.", before, after) == []


def test_a_flag_is_no_value(repo):
    made = repo({"AGENTS.md": "Run `docker compose down -v --rmi all`.\n", "compose.yml": "services:\n  web: {}\n"})
    assert warnings(made) == []


def test_a_lost_profile(after_change):
    before = {"compose.yml": "services:\n  mail:\n    profiles: [tools]\n"}
    found = after_change("Run `docker compose --profile tools up`.", before, {"compose.yml": "services:\n  mail: {}\n"})
    assert found == ["tools"]


@pytest.mark.parametrize("command", ["pnpm build --filter=@shop/web", "npm run build -- --filter @shop/web"])
def test_a_filter_that_a_script_hands_to_turbo(repo, command):
    files = {f"{name}/package.json": f'{{"name": "@shop/{name}"}}' for name in ("api", "core")}
    files |= {"package.json": '{"scripts": {"build": "turbo run build"}}', "AGENTS.md": f"Run `{command}`.\n"}
    assert warnings(repo(files)) == ["@shop/web"]


def test_nx_knows_a_named_project_by_that_name_alone(after_change):
    before = {"nx.json": "{}", "apps/api/project.json": '{\n"name": "api",\n"root": "."\n}'}
    after = {"apps/api/project.json": '{\n"name": "backend",\n"root": "."\n}'}
    assert after_change("Run `nx serve api`.", before, after) == ["api -> backend"]


@pytest.mark.parametrize(
    ("text", "path", "manifest", "old", "new"),
    [
        ("Node {}", "mise.toml", '[tools]\nnode = "{}"\n', "20", "24"),
        ("Node {}", ".tool-versions", "nodejs {}.1.0\n", "20", "24"),
        (".NET {}", "src/Shop.csproj", "<TargetFramework>net{}.0</TargetFramework>", "8", "10"),
        ("Kotlin {}", "gradle/libs.versions.toml", '[versions]\nkotlin = "{}.20"\n', "2.0", "2.1"),
        ("PostgreSQL {}", "compose.yml", "services:\n  db:\n    image: postgres:{}-alpine\n", "15", "17"),
        ("MSRV: {}", "Cargo.toml", '[package]\nrust-version = "{}"\n', "1.75", "1.85"),
        ("Rust {} edition", "Cargo.toml", '[package]\nedition = "{}"\n', "2021", "2024"),
    ],
)
def test_places_of_a_version(after_change, text, path, manifest, old, new):
    found = after_change(f"- {text.format(old)}", {path: manifest.format(old)}, {path: manifest.format(new)})
    assert found == [f"{old} -> {new}"]


@pytest.mark.parametrize("text", ["Dependencies are managed with Yarn.", "It uses Yarn as its package manager."])
def test_ways_to_declare_a_package_manager(repo, text):
    assert warnings(repo({"AGENTS.md": text, "package.json": "{}", "pnpm-lock.yaml": ""})) == ["Yarn"]


def test_a_tool_that_is_run_by_its_name(after_change):
    before, after = {"requirements.txt": "black\n"}, {"requirements.txt": "ruff\n"}
    assert after_change("```sh\nblack src\n```", before, after) == ["black"]


def test_the_module_of_an_application(after_change):
    before = {"shop/__init__.py": "", "shop/web.py": "app = make_the_app()\n"}
    after = {"shop/web.py": None, "shop/site.py": before["shop/web.py"]}
    assert after_change("Run `uvicorn shop.web:app`.", before, after) == ["shop.web -> shop.site"]


@pytest.mark.parametrize("text", ["React 19 is not supported yet.", "When we move to React 19, drop the wrappers."])
def test_a_version_that_is_still_to_come(repo, text):
    assert warnings(repo({"AGENTS.md": text, "package.json": '{"dependencies": {"react": "^18.2.0"}}'})) == []


@pytest.mark.parametrize(
    "text", ["We use React 18, so wrap it.", "Use React 18 syntax, not v19.", "- [React 18](https://18.react.dev/)"]
)
def test_no_number_is_written_under_words_that_rest_on_the_old_one(after_change, text):
    before, after = ({"package.json": f'{{"dependencies": {{"react": "^{major}.0.0"}}}}'} for major in (18, 19))
    assert after_change(text, before, after) == ["18"]


def test_a_server_may_run_elsewhere_in_another_version(repo):
    made = repo({"AGENTS.md": "- Postgres 15\n", "compose.yml": "services:\n  db:\n    image: postgres:17\n"})
    assert verdicts(made) == {"15": "unchecked"}


@pytest.mark.parametrize(
    ("text", "path", "manifest"),
    [
        ("Follow the OWASP Top 10 (2021 edition).", "Cargo.toml", '[package]\nedition = "2024"\n'),
        ("- .NET 9 SDK", "Shop.csproj", "<TargetFramework>net8.0</TargetFramework>"),
        ("- .NET 8", ".csproj", "<TargetFramework>net8.0</TargetFramework>"),
        ("- Python 3.11", ".tool-versions", "python 3.12.1 3.11.7\n"),
    ],
)
def test_a_number_that_no_manifest_contradicts(repo, text, path, manifest):
    assert warnings(repo({"AGENTS.md": text, path: manifest})) == []


def test_an_override_may_hold_a_profile(after_change):
    services = "services:\n  mail:\n    profiles: [tools]\n"
    after = {"compose.yml": "services:\n  web: {}\n", "compose.override.yml": services}
    assert after_change("Run `docker compose --profile tools up`.", {"compose.yml": services}, after) == []
