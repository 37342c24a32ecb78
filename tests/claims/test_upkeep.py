"""Kinds of correction that maintainers make to their guides after a change of the code."""

import pytest

from claim_support import claims, drifted, skill, warnings

BODY = "".join(f"line {number} of the file\n" for number in range(12))


def moved(old, new):
    return {old: BODY}, {old: None, new: BODY}


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("Read TEXT_FORMATS.md first.", "TEXT_FORMATS.md", "FORMATS.md", "TEXT_FORMATS.md -> FORMATS.md"),
        (
            "```\nClient (/src/sdk/client/)\n```",
            "src/sdk/client/a.ts",
            "src/api/client/a.ts",
            "/src/sdk/client/ -> /src/api/client/",
        ),
    ],
)
def test_a_path_outside_a_code_span(after_change, text, old, new, expected):
    assert after_change(text, *moved(old, new)) == [expected]


def test_a_route_in_code_is_no_path(after_change):
    assert after_change("```js\nfetch('/docs/guide')\n```", *moved("docs/guide/a.md", "site/guide/a.md")) == []


@pytest.mark.parametrize(("alias", "repair"), [("CLAUDE.md", " -> guides/setup.md"), (".claude/CLAUDE.md", "")])
def test_a_link_is_repaired_if_each_name_of_its_file_is_in_one_folder(tmp_path, alias, repair):
    before, after = moved("docs/setup.md", "guides/setup.md")
    made = drifted(tmp_path, before | {"AGENTS.md": "See [it](docs/setup.md).\n"}, after)
    (tmp_path / alias).parent.mkdir(exist_ok=True)
    (tmp_path / alias).symlink_to("../" * alias.count("/") + "AGENTS.md")
    assert warnings(made.commit()) == [f"docs/setup.md{repair}"]


@pytest.mark.parametrize(
    ("text", "namesake", "expected"),
    [
        ("Add tools to `registry.toml`.", "tests/fixtures/one", ["registry.toml"]),
        ("Each test has a `registry.toml`.", "tests/fixtures/one", []),
        ("Add tools to `registry.toml`.", "crates/core", []),
    ],
)
def test_a_fixture_does_not_stand_in_for_a_lost_file(after_change, text, namesake, expected):
    before = {"registry.toml": BODY, f"{namesake}/registry.toml": "[tools]\n"}
    assert after_change(text, before, {"registry.toml": None}) == expected


@pytest.mark.parametrize(("body", "expected"), [("", ["make-plan -> write-plan"]), ("Call the make-plan tool.", [])])
def test_a_renamed_skill_without_the_word_skill(after_change, body, expected):
    old, new = skill("make-plan", BODY + body), skill("write-plan", BODY + body)
    assert after_change("Run `make-plan` first.", old, dict.fromkeys(old) | new) == expected


@pytest.mark.parametrize(
    ("path", "after", "advice"),
    [
        ("ci/bot-triage.yml", {"ci/issue-triage.yml": "on: issues\n"}, "See whether `ci/issue-triage.yml` took"),
        ("ci/bot-triage.yml", {"ci/release.yml": "on: push\n"}, "Name what took its place"),
        ("ci/bot-triage.yml", {"ci/a-triage.yml": "a\n", "ci/b-triage.yml": "b\n"}, "Name what took its place"),
        ("ci/", {"jobs/bot-triage.yml": BODY}, "Most of its files went to `jobs/`."),
    ],
)
def test_advice_names_what_the_same_commit_made(tmp_path, path, after, advice):
    before = {"AGENTS.md": f"See `{path}`.\n", "ci/bot-triage.yml": BODY, "jobs/other.yml": "other\n"}
    [found] = drifted(tmp_path, before, after | {"ci/bot-triage.yml": None}).analyze().diagnostics
    assert found.suggestion.startswith(advice)
    assert not found.edits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Run `git add src/cart/a.ts`.", ["src/cart/a.ts -> lib/cart/a.ts"]),
        ("Run `git log -3 -- src/cart/`.", ["src/cart/ -> lib/cart/"]),
        ("Run `git diff src/cart`.", []),
        ("Run `git checkout v1.0 -- src/cart/a.ts`.", []),
        ("Run `git -C ../site diff -- src/cart/a.ts`.", []),
        ("```dockerfile\nWORKDIR /src/cart\n```", []),
        ("```sh\ncd src/cart/<name>\n```", ["src/cart/ -> lib/cart/"]),
        ("```\n├── AGENTS.md\n└── docs/  # on src/cart/a.ts\n```", ["src/cart/a.ts -> lib/cart/a.ts"]),
        ("```\nShop\n└── Cart (/src/cart/)\n```", ["/src/cart/ -> /lib/cart/"]),
    ],
)
def test_a_path_in_a_command_or_beside_a_tree(after_change, text, expected):
    before, after = moved("src/cart/a.ts", "lib/cart/a.ts")
    assert after_change(text, before | {"docs/a.md": "", "src/b.ts": ""}, after) == expected


def test_a_repair_keeps_the_way_up(tmp_path):
    before, after = moved("src/tools/utils.ts", "src/tools/schema.ts")
    guides = {"src/mcp/AGENTS.md": "See `../tools/utils.ts`.\n", "src/mcp/a.ts": ""}
    assert warnings(drifted(tmp_path, before | guides, after)) == ["../tools/utils.ts -> ../tools/schema.ts"]


@pytest.mark.parametrize(
    ("text", "first", "expected"),
    [
        ("Needs Go 1.24+.", "1.24", ["1.24 -> 1.26"]),
        ("It uses Go 1.24.", "1.24", ["1.24 -> 1.26"]),
        ("The linter uses Go 1.24.", "1.25", []),
        ("The module in `tools/` uses Go 1.24.", "1.24", []),
    ],
)
def test_a_nested_go_module_does_not_keep_a_version_true(after_change, text, first, expected):
    before = {"go.mod": f"module shop\n\ngo {first}\n", "tools/lint/go.mod": "module lint\n\ngo 1.24\n"}
    assert after_change(text, before, {"go.mod": "module shop\n\ngo 1.26\n"}) == expected


def test_a_property_with_its_value(after_change):
    before, after = ({"src/a.css": f":root {{\n  {name}: red;\n}}\n"} for name in ("--ink-main", "--ink-brand"))
    assert after_change("Links have `--ink-main: red`.", before, after) == ["--ink-main -> --ink-brand"]


@pytest.mark.parametrize(("heading", "expected"), [("Testing", ["make_cart -> build_cart"]), ("Carts", [])])
def test_a_guide_to_testing_means_the_helpers_of_tests(after_change, heading, expected):
    before, after = ({"tests/util.py": f"def {name}(items):\n    pass\n"} for name in ("make_cart", "build_cart"))
    assert after_change(f"## {heading}\n\n```python\ncart = make_cart([])\n```", before, after) == expected


@pytest.mark.parametrize(("script", "expected"), [("db.seed", ["db.seed"]), ("db:reset", [])])
def test_a_slip_in_a_separator_is_no_example(after_change, script, expected):
    before = {"package.json": '{"scripts": {"db:seed": "tsx seed.ts"}}'}
    assert after_change(f"```sh\nnpm run {script}  # if the schema changed\n```", before, {"a.txt": ""}) == expected


@pytest.mark.parametrize(
    ("written", "advice"), [("parser.pegjs", "See whether `src/parser.ts`"), ("parser.tsx", "Write `src/parser.ts`")]
)
def test_code_beside_a_missing_grammar_may_be_another_thing(repo, written, advice):
    [found] = repo({"AGENTS.md": f"Edit `src/{written}`.\n", "src/parser.ts": BODY}).diagnostics("stale-path")
    assert found.suggestion.startswith(advice)


def test_a_name_that_only_another_language_lost(tmp_path):
    before = {
        "sdks/dotnet/AGENTS.md": "Call `chatClient.Send()`.\n",
        "sdks/dotnet/samples/Program.cs": "Run(chatClient);\n",
        "sdks/java/Agent.java": "class Agent {\n    private final Client chatClient;\n}\n",
    }
    assert warnings(drifted(tmp_path, before, {"sdks/java/Agent.java": "class Agent {}\n"})) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Format `src/samples/YourFolder/a.xaml`.", ["src/samples/"]),
        ("Run `xstyler -f src/samples/new.xaml`.", ["src/samples/"]),
        ("Tag it `src/samples/v1.2.0`, and get `src/samples/orders`.", []),
        ("Format `src/other/YourFolder/a.xaml`.", []),
    ],
)
def test_an_example_in_a_folder_that_moved(after_change, text, expected):
    before, after = moved("src/samples/first.xaml", "demo/samples/first.xaml")
    assert after_change(text, before | {"src/a.cs": ""}, after) == expected


def test_a_project_of_dotnet_in_plain_text(after_change):
    before, after = moved("src/Shop.Deploy.Cart/Cart.cs", "src/Shop.Cart.Deploy/Cart.cs")
    assert after_change("- **Shop.Deploy.Cart** ships carts.", before, after) == [
        "Shop.Deploy.Cart -> Shop.Cart.Deploy"
    ]


def test_a_folder_that_went_below_a_namesake(after_change):
    names = ("README.md", "first-plan.md", "second-plan.md", "third-plan.md")
    before = {f"docs/agent/{name}": BODY.replace("file", name) for name in names}
    after = {path.replace("docs/agent", "tools/agent/docs"): text for path, text in list(before.items())[:3]}
    after |= dict.fromkeys(before) | {"recipes/agent/README.md": "Another page.\n"}
    found = after_change(
        "Read `docs/agent/README.md`.\n\nEdit `docs/agent/`.", before | {"tools/agent/a.py": ""}, after
    )
    assert found == ["docs/agent/ -> tools/agent/docs/", "docs/agent/README.md -> tools/agent/docs/README.md"]


def test_a_name_after_an_equals_sign_is_repaired(after_change):
    def workspace(name):
        manifest = f'{{\n  "name": "{name}",\n  "scripts": {{"test": "vitest"}}\n}}\n'
        return {"package.json": "{}", "turbo.json": '{"tasks": {"test": {}}}', "api/package.json": manifest}

    found = after_change("Run `turbo run test --filter=@old/api`.", workspace("@old/api"), workspace("@shop/api"))
    assert found == ["@old/api -> @shop/api"]


def test_a_floor_that_rose_is_repaired(after_change):
    before, after = ({"Cargo.toml": f'[package]\nrust-version = "{number}"\n'} for number in ("1.82", "1.85"))
    assert after_change("Minimum Rust version: 1.82", before, after) == ["1.82 -> 1.85"]


def test_a_fact_about_an_old_version_is_not_reworded(after_change):
    before, after = ({"pyproject.toml": f'[project]\nrequires-python = ">={one}"\n'} for one in ("3.8", "3.10"))
    assert after_change("Python 3.8 lacks that method.", before, after) == ["3.8"]


def test_a_script_keeps_the_name_of_a_renamed_skill(after_change):
    old, new = skill("type-check", BODY), skill("fix-types", BODY)
    before = old | {"package.json": '{"scripts": {"type-check": "tsc"}}'}
    assert after_change("Run `type-check` first.", before, dict.fromkeys(old) | new) == []


def test_a_namespace_that_outlives_its_folders_name(after_change):
    code = f"namespace Shop.Api.Orders;\n{BODY}"
    before, after = {"Shop.Api.Orders/Cart.cs": code}, {"Shop.Api.Orders/Cart.cs": None, "Orders/Cart.cs": code}
    assert after_change("Use the `Shop.Api.Orders` namespace.", before, after) == []


def test_a_test_that_became_its_folders_own(after_change):
    before, after = moved("tests/list.test.ts", "src/list/index.test.ts")
    found = after_change("See `tests/list.test.ts`.", before | {"src/list/index.ts": ""}, after)
    assert found == ["tests/list.test.ts -> src/list/index.test.ts"]


@pytest.mark.parametrize(
    ("new", "advice"),
    [
        (["report_error"], "See whether `report_error` took its place"),
        (["report_error", "log_error"], "Name what took its place"),
        (["is_known_error_code"], "Name what took its place"),
        (["ReportError"], "Name what took its place"),
    ],
)
def test_advice_names_a_rewritten_function(tmp_path, new, advice):
    before = {"AGENTS.md": "Call `handle_error()`.\n", "app.py": "def handle_error(fault):\n    print(fault)\n"}
    code = "import log\n" + "".join(f"async def {name}(a, b, c):\n    log.write(a)\n" for name in new)
    [found] = drifted(tmp_path, before, {"app.py": code}).analyze().diagnostics
    assert found.suggestion.startswith(advice)
    assert not found.edits


def test_advice_on_a_link_names_a_namesake(tmp_path):
    before = {"AGENTS.md": "See [it](docs/dev/api-reference.md).\n", "docs/dev/api-reference.md": BODY}
    before["docs/user/api-reference.md"] = "Another text.\n"
    [found] = drifted(tmp_path, before, {"docs/dev/api-reference.md": None}).analyze().diagnostics
    assert found.suggestion.startswith("See whether `docs/user/api-reference.md` took its place")


@pytest.mark.parametrize(("command", "expected"), [("pnpm tsc", []), ("pnpm run tsc", ["tsc"]), ("yarn tsc", [])])
def test_a_script_that_only_passed_on_to_a_program(after_change, command, expected):
    manifest = '{{"scripts": {{{}"test": "vitest"}}, "devDependencies": {{"typescript": "5.0.0"}}}}'
    before, after = ({"package.json": manifest.format(script)} for script in ('"tsc": "tsc", ', ""))
    assert after_change(f"Run `{command}`.", before, after) == expected


@pytest.mark.parametrize(
    ("include", "before", "after", "expected"),
    [
        ("tasks/*.toml", {"tasks/db.toml": '["db:seed"]\n'}, {"tasks/db.toml": '["db:drop"]\n'}, ["db:seed"]),
        (
            "tasks/*.toml",
            {"tasks/db.toml": '["db:seed"]\n'},
            {"tasks/db.toml": "", "tasks/b.toml": '["db:seed"]\n'},
            [],
        ),
        ("jobs", {"jobs/db/seed.sh": "seed\n", "jobs/a.sh": ""}, {"jobs/db/seed.sh": None}, ["db:seed"]),
        ("jobs", {"jobs/db/seed.sh": "a\n"}, {"jobs/db/seed.sh": None, "jobs/b.sh": '#MISE alias="db:seed"\n'}, []),
        ("db.toml", {"db.toml": '["db:seed"]\n'}, {"db.toml": '["db:seed"\n'}, []),
        ("db.toml", {"db.toml": '["db:seed"]\n'}, {"mise.toml": '[task_config]\nincludes = ["**/db.toml"]\n'}, []),
        ("git::https://example.com/tasks.git", {}, {"a.txt": ""}, []),
    ],
)
def test_the_tasks_that_mise_includes(after_change, include, before, after, expected):
    settings = {"mise.toml": f'[task_config]\nincludes = ["{include}"]\n'}
    assert after_change("Run `mise run db:seed`.", settings | before, after) == expected


@pytest.mark.parametrize(
    "makefile", ["%:\n\t$(MAKE) -f tools/db.mk \\\n\t\t$(MAKECMDGOALS)\n", "include $(shell find tools -name '*.mk')\n"]
)
@pytest.mark.parametrize(("after", "expected"), [({"tools/db.mk": ""}, ["seed"]), ({"tools/Makefile": ""}, [])])
def test_a_target_in_a_file_that_make_finds_for_itself(after_change, makefile, after, expected):
    assert after_change("Run `make seed`.", {"Makefile": makefile, "tools/db.mk": "seed:\n\tfill\n"}, after) == expected


@pytest.mark.parametrize("name", ["package.json", "App.csproj"])
@pytest.mark.parametrize("went_along", [True, False])
def test_a_manifest_is_repaired_only_if_its_project_went_along(after_change, name, went_along):
    manifest, code = "".join(f"setting {number}\n" for number in range(9)), "the code of the cart\n"
    before = {f"cart/{name}": manifest, "cart/Cart.cs": code}
    after = dict.fromkeys(before) | {f"tax/{name}": f"{manifest}more\n", "tax/Tax.cs": code if went_along else "tax\n"}
    repair = f" -> tax/{name}" if went_along else ""
    assert after_change(f"Edit `cart/{name}`.", before, after) == [f"cart/{name}{repair}"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Run `make lint-js`.", "lint-js -> lint-web"), ("Never run `make lint-js`; use `make lint-web`.", "lint-js")],
)
def test_a_renamed_target_beside_an_optional_include(after_change, text, expected):
    before, after = ({"Makefile": f"-include local.mk\n{name}:\n\teslint\n"} for name in ("lint-js", "lint-web"))
    assert after_change(text, before | {"docs/docs.mk": "lint-js:\n"}, after) == [expected]


def test_a_package_of_subcommands_is_no_program(after_change):
    before = {"go.mod": "module shop\n", "cmd/git/git.go": 'package git\n\nvar a = flags.Bool("force-with-lease", 1)\n'}
    before["cmd/root.go"] = "package cmd\n"
    assert after_change("Run `git push --force-with-lease`.", before, {"cmd/git/git.go": "package git\n"}) == []


def test_a_script_of_any_member_holds_for_a_recursive_run(repo):
    files = {"package.json": "{}", "web/package.json": '{"scripts": {"build": "tsc"}}'}
    found = claims(repo(files | {"AGENTS.md": "Run `pnpm run -r build`.\n"}))
    assert [(one.verdict, one.target) for one in found if one.kind == "command"] == [("holds", "web/package.json")]
