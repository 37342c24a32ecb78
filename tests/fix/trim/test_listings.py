import pytest

from trim_support import OUTRO, guide, kinds, lost


@pytest.mark.parametrize(
    ("files", "comment"),
    [
        ({}, ""),
        ({".prettierrc": "{}"}, "<!-- prettier-ignore -->\n"),
        ({".prettierrc": "{}", ".prettierignore": "*.md\n"}, ""),
        ({".oxfmtrc.json": '{"ignorePatterns": ["**/*.md"]}'}, ""),
    ],
)
def test_a_table_loses_its_padding_and_none_of_its_text(repo, patched, files, comment):
    def table(width):
        cells = [("Name", "Use"), (":" + "-" * max(width, 3), "---"), ("`a  |`".replace("|", "\\|"), "Never call it.")]
        return "".join(f"| {first:{width}} | {second:{width}} |\n" for first, second in cells) + "\n"

    assert kinds(repo(files | guide(table(20)))) == []
    project = repo(files | guide(table(120)))
    assert patched(project, "trim", "--diff") == guide(comment + table(1))
    assert (lost(project), kinds(project)) == ([], [])


@pytest.mark.parametrize("rest", ["", "Be brief."])
def test_a_generator_s_greeting_goes(repo, patched, rest):
    greeting = "This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository."
    project = repo({"CLAUDE.md": f"# Guide\n\n{f'{greeting} {rest}'.strip()}\n\n{OUTRO}"})
    left = f"{rest}\n\n" if rest else ""
    assert patched(project, "trim", "--diff") == {"CLAUDE.md": f"# Guide\n\n{left}{OUTRO}"}


@pytest.mark.parametrize(
    ("remark", "more", "goes"),
    [
        ("The mail package", {}, True),
        ("Durable cron scheduling", {}, False),
        ("(`@acme/post`)", {}, False),
        ("The mail package", {f"lib/{name}/a.py": "" for name in ("x", "y", "z")}, False),
    ],
)
@pytest.mark.parametrize("is_drawn", [True, False])
def test_a_short_list_of_folders_goes_whole_and_only_if_it_adds_nothing(repo, patched, remark, more, goes, is_drawn):
    remarks = {name: f"The {name} package" for name in ("billing", "search", "users")} | {"mail": remark}
    rows = "".join(f"├── {name}/  # {text}\n" for name, text in remarks.items())
    items = "".join(f"- `lib/{name}/`: {text}\n" for name, text in remarks.items())
    listed = f"```\nlib/\n{rows}```\n\n" if is_drawn else f"{items}\n"
    project = repo({f"lib/{name}/a.py": "" for name in remarks} | more | guide(listed))
    assert patched(project, "trim", "--diff") == (guide("") if goes else {})


PARTS = ("billing", "search", "users", "reports", "exports", "imports", "uploads", "webhooks", "zones")


def test_a_tree_loses_the_entries_that_explain_themselves_and_says_so(repo, patched):
    rows = "".join(f"│   ├── {name}/        # The {name} package\n" for name in PARTS).replace("├── zo", "└── zo")
    kept = "├── lib/\n│   ├── mail/  # Never sends on weekends\n│   │   └── v1/  # Kept for old phones\n"
    files = {f"lib/{name}/a.py": "" for name in (*PARTS, "mail/v1")} | {"Makefile": ""}
    project = repo(files | guide(f"```\nshop/\n{kept}{rows}└── Makefile  # Common tasks\n```\n\n"))
    left = "```\nshop/\n└── lib/\n    └── mail/  # Never sends on weekends\n        └── v1/  # Kept for old phones\n```"
    assert patched(project, "trim", "--diff") == guide(f"{left}\n\nEntries that their names explain are left out.\n\n")


@pytest.mark.parametrize(
    ("remark", "goes"),
    [("Outgoing mail", True), ("Senders, templates", True), ("Durable queue", False), ("Legacy mail", False)],
)
def test_a_remark_is_no_news_if_the_folder_and_the_names_in_it_say_as_much(repo, patched, remark, goes):
    items = "".join(f"- `lib/{name}/`: The source code of the {name} package\n" for name in PARTS)
    files = {f"lib/{name}/a.py": "" for name in (*PARTS, "core")} | {
        "lib/mail/senders.py": "",
        "lib/mail/templates": "",
    }
    project = repo(files | guide(f"- `lib/core/`: Never import it.\n- `lib/mail/`: {remark}\n{items}\n"))
    left = patched(project, "trim", "--diff")["AGENTS.md"]
    assert ("lib/mail" not in left, "lib/zones" in left, lost(project)) == (goes, False, [])


def test_tasks_go_only_where_their_remarks_repeat_their_names(repo):
    names = ("build", "test", "lint", "format", "preview")
    manifest = {"package.json": '{"scripts": {' + ", ".join(f'"{name}": "x"' for name in names) + "}}"}
    echoes = "".join(f"- `npm run {name}`: {name} the project\n" for name in names)
    assert kinds(repo(manifest | guide(f"{echoes}\n"))) == [("listing", 5, 9)]
    larger = {"package.json": manifest["package.json"].replace('{"build"', '{"a": "x", "b": "x", "build"')}
    assert kinds(repo(larger | guide(f"{echoes}\n"))) == []
    assert kinds(repo(manifest | guide(echoes.replace("the project", "only after `npm ci`") + "\n"))) == []


def test_a_task_is_looked_up_in_the_manifest_of_its_own_tool(repo):
    names = ("build", "test", "lint", "format", "preview")
    echoes = guide("".join(f"- `make {name}`: {name} the project\n" for name in names) + "\n")
    manifest = {"package.json": '{"scripts": {' + ", ".join(f'"{name}": "x"' for name in names) + "}}"}
    assert kinds(repo(manifest | echoes)) == []
    assert kinds(repo(echoes | {"Makefile": "".join(f"{name}:\n" for name in names)})) == [("listing", 5, 9)]


def test_a_list_of_dependencies_goes_if_the_manifest_has_each(repo):
    names = ("next", "@prisma/client", "vitest", "tailwindcss")
    stack = guide("## Stack\n\n" + "".join(f"- {name} for the application\n" for name in names) + "\n")
    manifest = '{"dependencies": {' + ", ".join(f'"{name}": "1"' for name in names) + "}}"
    assert kinds(repo(stack | {"package.json": manifest})) == [("listing", 7, 10)]
    assert kinds(repo(stack | {"package.json": manifest.replace("dependencies", "scripts")})) == []
