"""Pairs of settings that differ in little, of which only one is a fault or has a sure repair."""

import pytest

from claim_support import CODE, drifted, warnings

GONE = {"lib/cart/a.ts": CODE}, {"lib/cart/a.ts": None}
MOVED = GONE[0], GONE[1] | {"core/cart/a.ts": CODE}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There is deliberately nothing under `lib/cart/`.", []),
        ("A bare name leads to the non-existent `lib/cart/`.", []),
        ("Do not add files under `lib/cart/`.", []),
        ("Make sure there is nothing in `lib/cart/` that imports React.", ["lib/cart/"]),
        ("Never add a route without a test under `lib/cart/`.", ["lib/cart/"]),
    ],
)
def test_a_folder_that_is_meant_to_be_missing(after_change, text, expected):
    assert after_change(text, *GONE) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cart went from `lib/cart/` to `core/cart/`.", []),
        ("Map `core/cart` -> `lib/cart`.", []),
        ("Compare `lib/cart/` to `core/carts/`.", ["lib/cart/ -> core/cart/"]),
        ("Copy `lib/cart/a.ts` to `core/cart/a.ts.bak`.", ["lib/cart/a.ts -> core/cart/a.ts"]),
    ],
)
def test_an_old_path_that_is_paired_with_its_new_one(after_change, text, expected):
    assert after_change(text, *MOVED) == expected


@pytest.mark.parametrize(("ending", "count"), [(" 2>/dev/null", 0), ("; ls 2>/dev/null", 1)])
def test_a_command_that_tries_several_places(after_change, ending, count):
    text = f"```sh\ncat src/App.tsx src/components/App.tsx{ending}\n```"
    assert len(after_change(text, {"src/components/App/App.tsx": CODE}, {})) == count


@pytest.mark.parametrize(("remark", "expected"), [("OPTIONAL storefront", []), ("The storefront", ["store/"])])
def test_an_optional_entry_of_a_tree(after_change, remark, expected):
    names = ("api", "web", "jobs", "docs")
    tree = "".join(f"├── {name}/\n" for name in names)
    text = f"```\napps/\n{tree}└── store/   # {remark}\n```"
    assert after_change(text, {f"apps/{name}/a.ts": CODE for name in names}, {}) == expected


@pytest.mark.parametrize(("notes", "expected"), [(5, []), (1, ["docs/specs/"])])
def test_a_folder_whose_notes_come_and_go_in_rebased_commits(tmp_path, notes, expected):
    made = drifted(tmp_path, {"docs/a.md": "A page.\n"}, {"docs/specs/0.md": "A spec.\n"})
    made.write({"AGENTS.md": "Specs are in `docs/specs/`.\n"}).commit()
    for number in range(1, notes):
        made.remove(f"docs/specs/{number - 1}.md").write({f"docs/specs/{number}.md": f"{number}\n"}).commit()
    assert warnings(made.remove(f"docs/specs/{notes - 1}.md").commit()) == expected


@pytest.mark.parametrize(
    ("source", "goes_to", "expected"),
    [
        ("shop/cart", "shop/cart", "tests/cart"),
        ("cart", "shop/cart", "tests/cart"),
        ("shop", "shop", "tests/cart -> shop/cart"),
    ],
)
def test_tests_that_went_in_among_the_source(after_change, source, goes_to, expected):
    before = {f"tests/cart/{name}.py": f"{name} = 1\n" * 9 for name in ("conftest", "test_add")}
    after = {"shop/cart/conftest.py": "conftest = 1\n" * 9, "shop/cart/tests/test_add.py": "test_add = 1\n" * 9}
    before["tests/cart/data.py"] = after["shop/cart/data.py"] = "data = 1\n" * 9
    before[f"{source}/a.py"] = after[f"{goes_to}/a.py"] = CODE
    assert after_change("Read `tests/cart`.", before, dict.fromkeys(before) | after) == [expected]


def test_the_manifest_of_a_package_without_code_is_not_taken_for_a_new_ones(after_change):
    manifest = '{\n"version": "0.0.0",\n"private": true,\n"license": "MIT",\n"type": "module",\n"name": "NAME"\n}\n'
    before = {"libs/presets/package.json": manifest, "libs/presets/base.json": '{"strict": true}'}
    after = {"libs/mailer/package.json": manifest.replace("NAME", "mail"), "libs/mailer/send.ts": CODE}
    text = "Export presets from `libs/presets/package.json`."
    assert after_change(text, before, dict.fromkeys(before) | after) == ["libs/presets/package.json"]


@pytest.mark.parametrize(("rest", "expected"), [('"left-pad": "1"\n=======\n', []), ('"other": "1"}}', ["left-pad"])])
def test_a_dependency_in_a_manifest_with_a_conflict(after_change, rest, expected):
    before, after = ({"package.json": '{"dependencies": {\n' + one} for one in ('"left-pad": "1"}}', rest))
    assert after_change("We use `left-pad`.", before, after) == expected


@pytest.mark.parametrize(("text", "expected"), [("Don't assume port 4100.", []), ("Use port 4100.", ["4100 -> 4200"])])
def test_a_port_that_is_not_to_be_assumed(after_change, text, expected):
    before, after = ({"server.js": f"const port = {port}\napp.listen(port)\n"} for port in (4100, 4200))
    assert after_change(text, before, after) == expected


@pytest.mark.parametrize(("file", "expected"), [("mise.dev.toml", []), ("other.toml", ["watch"])])
def test_a_task_for_one_environment_of_mise(after_change, file, expected):
    build, watch = (f'[tasks.{name}]\nrun = "{name}.sh"\n' for name in ("build", "watch"))
    assert (
        after_change("Run `mise run watch`.", {"mise.toml": build + watch}, {"mise.toml": build, file: watch})
        == expected
    )


@pytest.mark.parametrize(("new", "expected"), [("shop-ai-slim", []), ("shop-ai-tools", ["shop-ai"])])
def test_a_lighter_build_of_a_library(after_change, new, expected):
    before, after = ({"pyproject.toml": f'[project]\ndependencies = ["{name}"]\n'} for name in ("shop-ai", new))
    assert after_change("Agents use `shop-ai`.", before, after) == expected


def test_a_lighter_build_in_the_table_of_a_build_backend(after_change):
    before = {"pyproject.toml": '[project]\ndependencies = ["shop-ai"]\n'}
    after = {"pyproject.toml": '[tool.backend]\ndependencies = [\n  "shop-ai-slim>=1",\n]\n'}
    assert after_change("Agents use `shop-ai`.", before, after) == []


def test_a_lighter_build_may_be_respelt(after_change):
    before, after = ({"requirements.txt": f"{name}\n"} for name in ("shop-ai-slim", "shop_ai_slim"))
    assert after_change("Agents use `shop-ai-slim`.", before, after) == []


@pytest.mark.parametrize("name", ["kotlinVersion", "ext.kotlin_version"])
def test_the_version_of_kotlin_in_a_property(after_change, name):
    before, after = ({"build.gradle": f"// {name} = '1.9.0'\n{name} = '{new}'\n"} for new in ("2.1.20", "2.2.0"))
    assert after_change("We use Kotlin 2.1.20.", before, after) == ["2.1.20 -> 2.2.0"]


@pytest.mark.parametrize(("name", "expected"), [("GEM_HOST_API_KEY", []), ("SHOP_API_KEY", ["SHOP_API_KEY"])])
def test_a_variable_that_a_tool_reads_by_itself(after_change, name, expected):
    assert after_change(f"Set `{name}`.", {"release.rb": f"key = ENV['{name}']\n"}, {"release.rb": "\n"}) == expected


def test_a_symlink_to_the_root_makes_no_pattern_match(tmp_path):
    before = {"AGENTS.md": "See `site/**/*.sql`.\n", "site/a.sql": "a\n", "site/b.md": "b\n", "db/c.sql": "c\n"}
    made = drifted(tmp_path, before, {"site/a.sql": None}).link({"site/repo": ".."}).commit()
    assert len(warnings(made)) == 1


@pytest.mark.parametrize(
    ("name", "twin", "advice"),
    [
        ("logger.ts", "server/logger.ts", "See whether"),
        ("request-logger.ts", "server/request-logger.ts", "Link to"),
        ("usage.mdx", "client/usage.md", "Link to"),
    ],
)
def test_a_common_name_in_another_folder_may_be_another_file(repo, name, twin, advice):
    made = repo({"AGENTS.md": f"See [it](log/client/{name}).\n", f"log/{twin}": CODE, "log/client/a.ts": CODE})
    [found] = made.diagnostics("broken-reference")
    assert found.suggestion.startswith(f"{advice} `log/{twin}`")


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        ("The shop was slow and carts were lost. Look at `lib/cart/` first.", MOVED[1], ["lib/cart/ -> core/cart/"]),
        ("The shop was slow and carts were lost. Look at `lib/cart/` first.", GONE[1], []),
        ("Be careful. On 2026-01-05 a change in `lib/cart/` lost orders.", MOVED[1], []),
        ("- 2025-03-02: Mended the rounding. Totals are in `lib/cart/` now.", MOVED[1], []),
        ("- **Lost carts (mended on 2025-03-02).** Totals are in `lib/cart/` now.", MOVED[1], []),
        ("- Fixed the rounding of all totals in a cart on 2025-03-02. See `lib/cart/`.", MOVED[1], []),
        ("The job prior to #1677 kept its state in `lib/cart/`.", GONE[1], []),
        ("Rebase what you cut prior to #1677. Put totals in `lib/cart/`.", MOVED[1], ["lib/cart/ -> core/cart/"]),
        ("- We follow the payment API of 2024-06-20. Edit `lib/cart/`.", MOVED[1], ["lib/cart/ -> core/cart/"]),
        ("`lib/cart/` became the shop's own package.", GONE[1], []),
        ("`lib/cart/` became the one source of totals, so edit it first.", MOVED[1], ["lib/cart/ -> core/cart/"]),
        ("Historical note. The first cart is in `lib/cart/`.", MOVED[1], []),
    ],
)
def test_a_rename_beside_an_account_of_the_past(after_change, text, after, expected):
    assert after_change(text, GONE[0], after) == expected


@pytest.mark.parametrize(("line", "count"), [('export type * from "./made"', 0), ("export type Post = string", 1)])
def test_types_that_a_file_passes_on(after_change, line, count):
    text = '```ts\nimport { type Activity } from "~/types"\n```'
    files = {"app/types/index.ts": f"{line}\n", "app/types/made.ts": "export interface Activity {}\n"}
    files["tsconfig.json"] = '{"compilerOptions": {"paths": {"~/*": ["./app/*"]}}}'
    assert len(after_change(text, files, {})) == count


def test_a_function_is_not_among_the_types_that_a_file_passes_on(after_change):
    passing = 'export type * from "./types"\n'
    before, after = {"src/cart.ts": passing + CODE}, {"src/cart.ts": passing, "src/sum.ts": CODE}
    assert after_change("Use `cartTotal()` in `src/cart.ts`.", before, after) == ["cartTotal"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("def finalWeights := 2", []),
        ("-- finalWeights", ["finalWeights"]),
        ("/-- Was\n  finalWeights. -/", ["finalWeights"]),
    ],
)
def test_a_definition_in_lean(after_change, line, expected):
    before, after = ({"spec/State.lean": f"{one}\n"} for one in ("def finalWeights := 1", line))
    assert after_change("Call `finalWeights`.", before, after) == expected


@pytest.mark.parametrize(
    ("target", "count"), [("/blog/v0.18-typed-carts", 0), ("/blog/carts.md", 1), ("/docker/Dockerfile.ci-runner", 1)]
)
def test_a_route_with_a_version_in_it(repo, target, count):
    assert len(repo({"AGENTS.md": f"See [the news]({target}).\n"}).diagnostics("broken-reference")) == count
