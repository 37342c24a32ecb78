"""Packages of one repository share the names of scripts, files and symbols."""

import pytest

from claim_support import CODE, drifted, warnings


def package(script="typecheck", react=18):
    return f'{{"scripts": {{"{script}": "tsc --noEmit"}}, "dependencies": {{"react": "^{react}.2.0"}}}}'


TWINS = {"package.json": '{"workspaces": ["apps/*"]}'} | {
    f"apps/{app}/{path}": text
    for app in ("api", "web")
    for path, text in {"package.json": package(), "src/cart.ts": CODE, "vitest.config.ts": "run(all, tests)\n"}.items()
}
RULE = "---\nglobs: apps/web/src/**/*.ts\n---\n"


@pytest.mark.parametrize(
    "text",
    [
        "## `apps/web`\n\nRun `npm run typecheck`.",
        "## Frontend (`apps/web/`)\n\nRun `npm run typecheck`.",
        "- API: `cd apps/api && npm run typecheck`\n- Web: `cd apps/web && npm run typecheck`",
    ],
)
def test_a_script_of_the_package_that_is_named(after_change, text):
    found = after_change(text, TWINS, {"apps/web/package.json": package("check-types")})
    assert found == ["typecheck -> check-types"]


@pytest.mark.parametrize(("path", "header"), [("apps/web/AGENTS.md", ""), (".cursor/rules/web.mdc", RULE)])
def test_the_new_name_is_that_of_its_own_package(tmp_path, path, header):
    names = {"api": "apiSum", "web": "webSum"}
    after = {f"apps/{app}/src/cart.ts": CODE.replace("cartTotal", new) for app, new in names.items()}
    made = drifted(tmp_path, TWINS | {path: f"{header}Use `cartTotal()`.\n"}, after)
    assert warnings(made) == ["cartTotal -> webSum"]


def test_a_siblings_namesake_is_not_where_it_went(tmp_path):
    before = TWINS | {"apps/web/AGENTS.md": "Use `cartTotal()` from `src/cart.ts`.\n"}
    made = drifted(tmp_path, before, {"apps/web/src/cart.ts": CODE.replace("cartTotal", "webSum")})
    assert warnings(made) == ["cartTotal -> webSum"]


def test_a_rule_speaks_of_the_version_where_its_globs_lead(tmp_path):
    before = TWINS | {".cursor/rules/web.mdc": f"{RULE}This app uses React 18.\n"}
    assert warnings(drifted(tmp_path, before, {"apps/web/package.json": package(react=19)})) == ["18 -> 19"]


def test_of_equal_files_the_neighbour_moved(after_change):
    after = {"apps/api/vitest.config.ts": None, "apps/web/vitest.config.ts": None}
    after |= {"apps/web/checks.ts": TWINS["apps/web/vitest.config.ts"]}
    assert after_change("See `apps/api/vitest.config.ts` and `apps/web/vitest.config.ts`.", TWINS, after) == [
        "apps/api/vitest.config.ts",
        "apps/web/vitest.config.ts -> apps/web/checks.ts",
    ]


def test_a_rules_link_from_the_root_follows_a_move(tmp_path):
    before = TWINS | {".cursor/rules/web.mdc": f"{RULE}See [it](docs/guide.md).\n", "docs/guide.md": "Be brief.\n"}
    made = drifted(tmp_path, before, {"docs/guide.md": None, "docs/handbook.md": "Be brief.\n"})
    assert warnings(made) == ["docs/guide.md -> ../../docs/handbook.md"]
