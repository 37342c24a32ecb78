"""Stale claims that their setting, or a namesake, could hide."""

import pytest

from claim_support import CODE, drifted, warnings
from support import EARLIER, Repo

BEFORE = {"lib/cart/total.ts": CODE}
MOVED = {"lib/cart/total.ts": None, "lib/cart/sum.ts": CODE}
REPAIR = ["lib/cart/total.ts -> lib/cart/sum.ts"]
ORDER = "Prices come from `lib/cart/total.ts`.\n"


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("History paging and the anchor", REPAIR),
        ("history.json", REPAIR),
        ("Step 3: Changelog analysis", REPAIR),
        ("Changelog (docs/changelog/)", REPAIR),
        ("History", []),
        ("History of the cart", []),
        ("Version history (short)", []),
        ("History notes", []),
        ("History before v2", []),
        ("Changelog (newest first)", []),
    ],
)
def test_a_heading_that_may_be_of_the_past(after_change, heading, expected):
    assert after_change(f"# Guide\n\n## {heading}\n\n{ORDER}", BEFORE, MOVED) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (".claude/docs/patterns.md", REPAIR),
        (".agents/instructions/prices.md", REPAIR),
        (".agents/specs/prices.md", []),
        (".agents/TESTING.md", REPAIR),
        (".agents/README.md", []),
        (".claude/PLAN-checkout.md", []),
        (".claude/docs/worklog.md", []),
        (".claude/docs/catalog.md", REPAIR),
        (".claude/docs/research/cart.md", []),
        (".claude/MEMORY.md", []),
        (".config/prices.md", []),
        (".github/CONTRIBUTING.md", []),
        ("docs/patterns.md", []),
    ],
)
def test_a_linked_page_among_an_agents_files(after_change, page, expected):
    assert after_change(f"Read [this]({page}).", BEFORE | {page: ORDER}, MOVED) == expected


@pytest.mark.parametrize("folder", ["packages/template", "app/assets"])
def test_the_guide_of_a_template_is_held_against_history_alone(tmp_path, folder):
    guide = {"AGENTS.md": f"{ORDER}\nRead `lib/cart/tax.ts` first.\n"}
    before, after = ({f"{folder}/{path}": one[path] for path in one} for one in (BEFORE | guide, MOVED))
    assert warnings(drifted(tmp_path, before, after)) == REPAIR


@pytest.mark.parametrize(("source", "expected"), [("internal", ["ship -> deploy"]), ("shop/skills", [])])
def test_a_skill_whose_source_is_this_repository(tmp_path, source, expected):
    skill = f"---\nname: ship\ndescription: Use to ship.\nmetadata:\n  source: {source}\n---\nRun `make ship`.\n"
    before = {".claude/skills/ship/SKILL.md": skill, "Makefile": "ship:\n\t./upload --all\n"}
    assert warnings(drifted(tmp_path, before, {"Makefile": "deploy:\n\t./upload --all\n"})) == expected


@pytest.mark.parametrize(("heading", "expected"), [("Layout", ["server/ -> backend/"]), ("In tests/", [])])
def test_a_folder_whose_namesake_lies_in_one_that_was_named_earlier(after_change, heading, expected):
    before = {"server/main.ts": CODE, "tests/server/a.ts": "a\n"}
    text = f"Tests are in `tests/`.\n\n## {heading}\n\nHandlers live under `server/`."
    assert after_change(text, before, {"server/main.ts": None, "backend/main.ts": CODE}) == expected


@pytest.mark.parametrize(("real", "expected"), [(8, ["scripts/ -> tools/"]), (1, [])])
def test_a_tree_of_this_repository_with_many_entries_that_lead_nowhere(after_change, real, expected):
    folders = [f"part{number}" for number in range(real)]
    entries = [*folders, "scripts", *(f"layer{number}" for number in range(12))]
    before = {f"{folder}/a.ts": f"{folder}\n" for folder in folders} | {"scripts/setup.ts": CODE}
    text = "```\nshop/\n" + "".join(f"├── {entry}/\n" for entry in entries) + "```"
    assert after_change(text, before, {"scripts/setup.ts": None, "tools/setup.ts": CODE}) == expected


@pytest.mark.parametrize(("heading", "expected"), [("Good", []), ("Services", ["shop.places"])])
def test_an_import_that_never_worked_in_a_sample_of_style(after_change, heading, expected):
    text = f"## {heading}\n\n```python\nfrom shop.places import find\n```"
    assert after_change(text, {"shop/__init__.py": "x = 1\n"}, {"a.txt": ""}) == expected


@pytest.mark.parametrize(
    ("text", "new", "expected"),
    [
        ("Each page in `docs/` has a title.", "web/guides", ["docs/"]),
        ("Each page in `docs/` has a title.", "docs", []),
        ("Put pages in `docs/` at the repository root.", "web/guides", []),
    ],
)
def test_a_packages_folder_that_has_a_namesake_at_the_root(tmp_path, text, new, expected):
    before = {"web/AGENTS.md": f"{text}\n", "web/docs/a.md": CODE, "docs/b.md": "b\n"}
    assert warnings(drifted(tmp_path, before, {"web/docs/a.md": None, f"{new}/a.md": CODE})) == expected


def test_a_guide_that_was_renamed_does_not_mean_itself(tmp_path):
    text = "Read `CLAUDE.md` first.\n"
    before = {"web/CLAUDE.md": text, "CLAUDE.md": "Be brief.\n", "web/a.ts": CODE}
    assert drifted(tmp_path, before, {"web/CLAUDE.md": None, "web/AGENTS.md": text}).diagnostics("stale-path") == []


def test_a_file_beside_its_guide_that_has_a_namesake_elsewhere(tmp_path):
    before = {"lib/cart/AGENTS.md": "Prices come from `total.ts`.\n", "tools/total.ts": "a\n"}
    assert warnings(drifted(tmp_path, BEFORE | before, MOVED)) == ["total.ts -> sum.ts"]


def test_a_submodule_under_a_folder_that_was_named_earlier_hides_no_rename(tmp_path):
    guide = "The site is in `lib/ui/`.\n\n- `lib/cart/total.ts`\n- `lib/cart/tax.ts`\n"
    made = Repo(tmp_path).write(BEFORE | {"AGENTS.md": guide, "lib/cart/tax.ts": "tax\n", "lib/ui/a.ts": "a\n"})
    (tmp_path / "lib/ui/lib").mkdir()
    made.commit("Start", EARLIER).git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib/ui/lib")
    made.remove(*BEFORE, "lib/cart/tax.ts").write({"lib/cart/sum.ts": CODE, "lib/cart/vat.ts": "tax\n"}).commit()
    assert warnings(made) == ["lib/cart/tax.ts -> lib/cart/vat.ts", *REPAIR]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Read `a.ts` (moved from `b.ts`), `lib/cart/total.ts`.", REPAIR), ("Moved from `lib/cart/total.ts`.", [])],
)
def test_an_aside_on_the_entry_before(after_change, text, expected):
    assert after_change(text, BEFORE, MOVED) == expected


def test_calls_of_make_in_a_block_that_is_marked_as_a_makefile(after_change):
    before, after = ({"Makefile": f"{name}:\n\tsphinx -b html\n"} for name in ("html-test", "html-check"))
    text = "```makefile\nmake html-test  # Quick\nother:\n\tmake sample\n```"
    assert after_change(text, before, after) == ["html-test -> html-check"]


@pytest.mark.parametrize(("rest", "expected"), [("test-e2e-slow:\n", ["test-e2e"]), ("GOALS = test-e2e\n", [])])
def test_a_target_that_left_a_makefile_with_computed_ones(after_change, rest, expected):
    computed = f"{rest}$(GOALS):\n\trun $@\n"
    before = {"Makefile": f"test-e2e:\n\tgo test\n{computed}"}
    assert after_change("Run `make test-e2e`.", before, {"Makefile": computed}) == expected


@pytest.mark.parametrize(("name", "expected"), [("shop-setup", ["cartTotal -> orderSum"]), ("web-design", [])])
def test_a_published_skill_that_is_named_for_the_repositorys_package(tmp_path, name, expected):
    skill = f"---\nname: {name}\ndescription: Use it.\nlicense: MIT\nauthor: shop\n---\nCall `cartTotal()`.\n"
    before = BEFORE | {f".agents/skills/{name}/SKILL.md": skill, "package.json": '{"name": "shop"}'}
    before["web/package.json"] = '{"name": "web"}'
    assert warnings(drifted(tmp_path, before, {"lib/cart/total.ts": CODE.replace("cartTotal", "orderSum")})) == expected


def test_a_procedure_of_tcl(after_change):
    before, after = ({"src/sizer.tcl": f"proc {name} {{ args }} {{\n  run $args\n}}\n"} for name in ("pad_ports", "x"))
    assert [one.split()[0] for one in after_change("Call `pad_ports`.", BEFORE | before, after)] == ["pad_ports"]


def test_a_go_module_whose_path_starts_with_that_of_another(after_change):
    modules = {"cli/go.mod": "module shop.example/app\n", "pkg/events/go.mod": "module shop.example/app/pkg/events\n"}
    assert after_change('```go\nimport "shop.example/app/pkg/events"\n```', modules, {"a.go": "package a\n"}) == []
