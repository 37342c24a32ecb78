"""How rows are named, and that their pages grow linearly."""

import pytest

from built_site import build
from scopeatlas.render.site.costs import segments


def rule(glob):
    return f"---\nglobs: '{glob}'\n---\nMind it.\n"


@pytest.mark.parametrize(
    ("globs", "names"),
    [
        ({"web": "web/**"}, ["web"]),
        ({"tests": "**/*.test.ts"}, ["web: .test.ts files"]),
        ({"code": "**/*.{ts,tsx}"}, ["web: .ts and .tsx files"]),
        ({"npm": "**/package.json"}, ["Anywhere: package.json files"]),
        ({"page": "**/*.tsx"}, ["web/a.tsx"]),
        ({"web": "web/**", "early": "web/a*"}, ["web", "web, with early.mdc"]),
    ],
)
def test_a_row_is_named_after_its_files(repo, globs, names):
    files = dict.fromkeys(["web/a.tsx", "web/a.test.ts", "web/b.test.ts", "web/package.json", "package.json"], "")
    rules = {f".cursor/rules/{name}.mdc": rule(glob) for name, glob in globs.items()}
    assert [row.name for row in repo(files | rules).analyze().atlas.rows] == ["Repository root", *names]


def test_a_folders_pages_do_not_grow_with_the_rules_that_it_shares(repo):
    def size(rules):
        files = {f"p{n}/{name}": f"Part {n}.\n" for n in range(3) for name in ("AGENTS.md", "a.ts", "b.ts")}
        site = build(repo(files | {f".cursor/rules/{n}.mdc": rule("**/*.ts") for n in range(rules)}), "--no-js")
        own = [name for name in site.holding("p2/AGENTS.md") if name.startswith(("chains/", "read/"))]
        return sum(len(site.files[name]) for name in own)

    assert size(150) < 1.1 * size(15) + 1000


def test_the_path_box_names_no_private_note(repo):
    files = {"AGENTS.md": "Hi.\n", ".obsidian/app.json": "{}", "Hush/Salaries.md": "---\npublish: false\n---\n"}
    site = build(repo(files))
    assert site.holding("Salaries") == site.holding("Hush") == []


def test_a_bar_says_that_a_file_loads_again(repo):
    made = repo({"AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n", ".github/copilot-instructions.md": "Hi.\n"})
    labels = [segment.label for segment in segments(made.analyze().chain("copilot", ".").scopes)]
    assert [label for label in labels if "AGENTS" in label] == ["AGENTS.md", "AGENTS.md again"]
