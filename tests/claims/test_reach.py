"""Text that looks as if it were not about today's repository, and is."""

import pytest

from claim_support import CODE, drifted, warnings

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
        ("Changelog (2025)", []),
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
        (".agents/README.md", []),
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


@pytest.mark.parametrize(
    ("remark", "expected"),
    [("and for imports, `make lint-imports`", ["lint-imports -> lint-layers"]), ("old: `make lint-imports`", [])],
)
def test_a_command_that_a_comment_quotes(after_change, remark, expected):
    before, after = ({"Makefile": f"lint:\n\ta\nlint-{name}:\n\tb --all\n"} for name in ("imports", "layers"))
    assert after_change(f"```sh\nmake lint  # {remark}\n```", before, after) == expected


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
