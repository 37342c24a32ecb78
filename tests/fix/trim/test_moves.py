import pytest

from trim_support import BOTH, CODE, FILLER, INTRO, OUTRO, POINTER, RELEASE, guide, kinds, lost, proposals, skills_in


def test_a_procedure_becomes_a_skill_that_every_agent_lists(repo, patched):
    project = repo(BOTH | guide(RELEASE) | skills_in(".agents", ".claude"))
    report = project.run("trim", "--format", "json").json
    head = '---\nname: releasing\ndescription: "Use when preparing or publishing a release."\n---\n\n'
    assert patched(project, "trim", "--diff") == {
        "AGENTS.md": f"{INTRO}## Releasing\n\n{POINTER}{OUTRO}",
        ".agents/skills/releasing/SKILL.md": head + RELEASE.replace("(docs/", "(../../../docs/").strip() + "\n",
        ".claude/skills/releasing": "-> ../../.agents/skills/releasing",
    }
    for row in report["agents"]:
        chain = project.analyze().chain(row["agent"])
        assert [entry.name for entry in chain.listed] == ["releasing"]
        assert (chain.loaded_bytes, chain.listed_bytes) == (row["after"]["loadedBytes"], row["after"]["listedBytes"])
    savings = {row["agent"]: row["before"]["tokens"] - row["after"]["tokens"] for row in report["agents"]}
    assert savings["claude"] == pytest.approx(report["proposals"][0]["tokens"], abs=1)
    assert (project.analyze().diagnostics, proposals(project)) == ((), [])


def test_a_skill_goes_where_the_repository_keeps_them_and_brings_no_other_folder(repo, patched):
    changed = patched(repo(BOTH | guide(RELEASE) | skills_in(".claude")), "trim", "--diff")
    assert sorted(changed) == [".claude/skills/releasing/SKILL.md", "AGENTS.md"]


@pytest.mark.parametrize(
    ("title", "occasion"),
    [
        ("Debugging CI Failures", "debugging CI failures"),
        ("How to Rotate a Key", "you need to rotate a key"),
    ],
)
def test_a_title_gives_the_occasion(repo, title, occasion):
    (proposal,) = proposals(repo({"CLAUDE.md": INTRO + RELEASE.replace("Releasing", title) + OUTRO}))
    assert proposal["agents"] == {"claude": f"is offered the skill for when {occasion}"}


def test_a_small_saving_is_not_worth_a_first_skill(repo):
    project = repo(BOTH | guide(f"## Releasing\n\n{FILLER[:500]}\n\n"))
    assert kinds(project) == []
    assert kinds(project.write(skills_in(".claude"))) == [("skill", 5, 8)]


def test_a_prohibition_that_stands_alone_stays(repo, patched):
    forbidding = "Never push to `main`.\n\n"
    project = repo(BOTH | guide(RELEASE + forbidding) | skills_in(".agents"))
    assert proposals(project)[0]["prohibitionsKept"] == 1
    left = patched(project, "trim", "--diff")["AGENTS.md"]
    assert left == f"{INTRO}## Releasing\n\n{forbidding}{POINTER}{OUTRO}"
    assert project.run("diff", "HEAD", "--format", "json").json["guarantees"]["lost"] == []


def test_all_that_is_said_of_changesets_stays(repo):
    steps = f"Would a user care? Then add one.\n\n### How to add a note\n\n{FILLER}\n\n"
    assert kinds(repo(BOTH | guide(f"## Changesets\n\n{steps}"))) == []
    assert kinds(repo(BOTH | guide(f"## Notes\n\n{steps}"))) == [("skill", 9, 12)]


@pytest.mark.parametrize(
    ("tool", "other", "goes"), [("crumbs", "crumbs", True), ("crumbs", "make", False), ("npm", "npm", False)]
)
def test_the_commands_of_a_tool_become_a_skill_under_its_name(repo, patched, tool, other, goes):
    about = f"## {tool}\n\nIt traces.\n\n"
    commands = f"### Usage\n\n```sh\nnpx {tool} tail\n{tool} clear\n{other} query\n```\n\n{FILLER}\n\n"
    changed = patched(repo({"CLAUDE.md": INTRO + about + commands + OUTRO}), "trim", "--diff")
    pointer = "When using the crumbs command, read `.claude/skills/crumbs-usage/SKILL.md`.\n\n"
    assert changed.get("CLAUDE.md") == (INTRO + about + pointer + OUTRO if goes else None)


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("**Write for users.** Notes are public. Never name a\ntool.", "**Write for users.** Never name a tool."),
        ("Never tag. Tags are public. Except for hotfixes.", "Never tag. Except for hotfixes."),
        ("**Tags are public. Bots read tags. Never move a tag.**", None),
        ("Never use `any`.", None),
        ("Ask a maintainer rather than guessing.", None),
        ("### Never\n\n- Tag a branch. Tags are public.", None),
    ],
)
@pytest.mark.parametrize("title", ["Releasing", "Errors in `api/`", "SQL style"])
def test_a_prohibition_stays_with_its_subject_and_its_exceptions(repo, patched, title, written, left):
    project = repo(BOTH | guide(f"## {title}\n\n{FILLER.strip()}\n\n{written}\n\n") | {"a.sql": "select 1;\n"})
    text = patched(project, "trim", "--diff")["AGENTS.md"]
    assert f"\n\n{left or written}\n\n" in text
    assert ("Then wait" in text, lost(project)) == (False, [])


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("## Serving `api/`\n\n```sh\nmake serve\n```", {}),
        ("## Pages in `docs/`", {}),
        ("## Naming conventions\n\nAs in `api/a.py`, `api/b.py` and `api/c.py`.", {}),
        ("## React", {f"web/{number}.tsx": "let x;\n" for number in range(5)}),
    ],
)
def test_a_path_or_file_type_alone_is_no_reason_to_move(repo, text, files):
    assert kinds(repo(BOTH | files | guide(f"{text}\n\n{FILLER}\n\n"))) == []


def test_neighbours_on_one_matter_make_one_skill_that_says_when_to_use_it(repo, patched):
    setup = f"## Testing with the Demo App\n\n1. `make seed`\n2. `make demo`\n3. {FILLER.strip()}\n\n"
    stages = "".join(f"### Step {number}: Look\n\nRead the log.\n\n" for number in (1, 2, 3))
    both = f"{setup}## Local Queue Testing Workflow\n\n{stages}"
    project = repo({"CLAUDE.md": INTRO + both + RELEASE + OUTRO})
    skill = patched(project, "trim", "--diff")[".claude/skills/testing-demo-app/SKILL.md"]
    assert skill.endswith(f'"Use when testing with the demo app or doing local queue testing."\n---\n\n{both[:-1]}')


@pytest.mark.parametrize(
    ("remark", "test_file", "is_proposed"),
    [("", "api/__tests__/a.py", True), ("See `web/`. ", "api/__tests__/a.py", False), ("", "api/tests.py", False)],
)
def test_a_rule_on_tests_needs_globs_that_cover_all_it_is_about(repo, remark, test_file, is_proposed):
    text = f"{INTRO}## Testing conventions\n\n{remark}{FILLER}\n\n{OUTRO}"
    project = repo(CODE | {"CLAUDE.md": text, "test_a.py": "x = 1\n", test_file: "x = 1\n"})
    assert kinds(project) == ([("glob-rule", 5, 8)] if is_proposed else [])


def test_sections_about_a_folder_share_its_entry_point(repo, patched):
    first, second = (f"## {title} in `api/`\n\n{title} matter. {FILLER.strip()}\n\n" for title in ("Errors", "Routes"))
    project = repo(BOTH | guide(first + second))
    assert proposals(project)[0]["agents"] == {
        "codex": "is told by that line when to read it",
        "claude": "loads it when working in `api/`",
    }
    changed = patched(project, "trim", "--diff")
    assert (changed["api/AGENTS.md"], changed["api/CLAUDE.md"]) == ((first + second)[:-1], "@AGENTS.md\n")
    assert changed["AGENTS.md"].count("When working in `api/`, read `api/AGENTS.md`.") == 2


def test_a_folder_that_has_an_entry_point_gets_the_section_at_its_end_in_its_line_ends(repo, patched):
    section = f"## Errors in `api/`\n\n{FILLER.strip()}\n\n"
    text = (INTRO + section + OUTRO).replace("\n", "\r\n")
    project = repo(CODE | {"CLAUDE.md": f"\ufeff{text}", "api/CLAUDE.md": "Be exact.\r\n"})
    assert patched(project, "trim", "--diff") == {
        "CLAUDE.md": "\ufeff" + (INTRO + OUTRO).replace("\n", "\r\n"),
        "api/CLAUDE.md": f"Be exact.\n\n{section[:-1]}".replace("\n", "\r\n"),
    }


def test_a_section_about_a_file_type_becomes_a_glob_rule(repo, patched):
    section = f"## SQL style\n\n{FILLER.strip()}\n\n"
    project = repo(CODE | {"CLAUDE.md": INTRO + section + OUTRO, "db/a.sql": "select 1;\n"})
    assert patched(project, "trim", "--diff") == {
        "CLAUDE.md": INTRO + OUTRO,
        ".claude/rules/sql-style.md": f'---\npaths:\n  - "**/*.sql"\n---\n\n{section[:-1]}',
    }


@pytest.mark.parametrize(
    "middle",
    [
        RELEASE.replace("Releasing", "Development workflow"),
        RELEASE.replace("Releasing", "Before every commit"),
        RELEASE.replace("Releasing", "Request flow"),
        RELEASE.replace("Releasing", "Adding a new feature"),
        RELEASE.replace("Releasing", "Changes and pull requests"),
        RELEASE.replace("Releasing", "2. Routes in `api/`"),
        f"## Architecture\n\n### Routes in `api/`\n\n{FILLER}\n\n",
        f"{RELEASE}Work on a branch rather than committing directly.\n\n",
        f"{RELEASE.strip()}\n4. Never tag twice.\n\n",
        f"{RELEASE}Tags are public. Never move them.\n\n",
        RELEASE + "".join(f"Never tag `{name}`.\n\n" for name in "abcd"),
        f"{RELEASE}Every change needs a test.\n\n",
        f"{RELEASE}Never do these:\n\n- Run `git tag`.\n\n",
        f"{RELEASE}Log in as described above.\n\n",
        f"<!-- notes:start -->\n\n{RELEASE}<!-- notes:end -->\n\n",
        f"See [how to ship](#releasing).\n\n{RELEASE}",
        f"{RELEASE}@docs/notes.md\n\n",
        f"## Python\n\n{FILLER}\n\n",
        f"## Releasing\n\nNever skip this. {FILLER}\n\n",
    ],
)
def test_what_every_task_needs_or_what_is_tied_to_its_place_stays(repo, middle):
    assert kinds(repo(BOTH | guide(middle) | {f"lib/{number}.py": "x = 1\n" for number in range(9)})) == []


def test_a_rule_on_tests_also_covers_the_helpers_that_it_names(repo, patched):
    order = "Take `expect` from the context rather than importing it."
    section = f"## Testing conventions\n\n{FILLER}See `jest.base.js`, `fixtures/shop/` and `tests/`.\n\n{order}\n\n"
    files = {"tests/test_a.py": "", "jest.base.js": "", "fixtures/shop/a.js": ""}
    changed = patched(repo(CODE | files | {"CLAUDE.md": INTRO + section + OUTRO}), "trim", "--diff")
    globs = '  - "**/tests/**"\n  - "fixtures/**"\n  - "jest.base.js"\n---'
    assert (globs in changed[".claude/rules/testing-conventions.md"], order in changed["CLAUDE.md"]) == (True, True)


@pytest.mark.parametrize(
    ("opening", "is_proposed"),
    [
        ("## Deployment\n\n- Each agent has an image.", False),
        ("## Cloud Deployment\n\n- Each agent has an image.", False),
        ("## Deployment\n\n```sh\nmake ship\n```", True),
        ("## Working on two packages\n\n1. Change `ui`.\n2. It shows in `app`.\n3. That is all.", False),
        ("## Working on two packages\n\n1. Change `api/a.py`.\n2. Run `make link`.\n3. That is all.", True),
        ("## API events\n\nTheir names are in `api/a.py`.", False),
        ("## API events\n\nThey pass `api/a.py`, `api/b.py` and `api/c.py`.", True),
        ("## Widgets in `web/`\n\n```ts\nimport { Button } from '@acme/web-kit'\n```", False),
        ("## Widgets in `web/`\n\n```ts\nimport { useId } from 'react'\n```", True),
    ],
)
def test_a_title_needs_a_text_that_bears_it_out(repo, opening, is_proposed):
    assert bool(kinds(repo(BOTH | guide(f"{opening}\n\n{FILLER}\n\n")))) == is_proposed


def test_a_tour_of_the_folders_stays_whole(repo):
    parts = "".join(f"### The {name} (`{name}/`)\n\n{name} {FILLER}\n\n" for name in ("api", "web", "cli"))
    files = BOTH | {"cli/a.py": "x = 1\n"}
    assert kinds(repo(files | guide(f"## Modules\n\n{parts}"))) == []
    assert len(kinds(repo(files | guide(parts.replace("###", "##"))))) == 3


def test_a_rule_without_a_header_is_not_taken_apart(repo):
    files = {
        ".github/instructions/a.instructions.md": INTRO + RELEASE + OUTRO,
        ".github/copilot-instructions.md": "Hi.",
    }
    assert kinds(repo(BOTH | files | {"CLAUDE.md": "Be warm.\n"})) == []


@pytest.mark.parametrize(
    ("opening", "is_proposed"),
    [
        ("## Test patterns\n\n### Mocks", True),
        ("## Test patterns\n\n### Running tests", False),
        ("## SQL", True),
        ("## For the sql-expert agent", False),
        ("## Code review\n\nRead the diff.", True),
        ("## Code review\n\nFollow [the notes](docs/notes.md).", False),
    ],
)
def test_how_to_run_a_name_in_a_title_and_a_pointer_are_no_reason_to_move(repo, opening, is_proposed):
    files = {"a.sql": "select 1;\n", "tests/test_a.py": "x = 1\n"}
    assert bool(kinds(repo(BOTH | files | guide(f"{opening}\n\n{FILLER}\n\n")))) == is_proposed


def test_a_move_leaves_no_empty_heading(repo, patched):
    project = repo({"CLAUDE.md": f"{INTRO}## Languages\n\n### SQL\n\n{FILLER}\n\n{OUTRO}", "a.sql": "select 1;\n"})
    assert patched(project, "trim", "--diff")["CLAUDE.md"] == INTRO + OUTRO


@pytest.mark.parametrize(
    ("tie", "in_patch"),
    [
        ("| Name | Use |\n|---|---|\n| `TRACE` | Logs directly |", [True]),
        ("See the list above.", [False]),
        ("@docs/notes.md", []),
    ],
)
def test_a_large_section_that_is_tied_to_its_place_is_left_to_a_person(repo, tie, in_patch):
    project = repo(BOTH | guide(f"## Debugging\n\n{FILLER * 3}\n\n{tie}\n\n"))
    assert [each["inPatch"] for each in proposals(project)] == in_patch


@pytest.mark.parametrize(("title", "goes"), [("React hooks", True), ("ReAct tools", False)])
def test_a_file_type_is_named_by_its_own_spelling(repo, title, goes):
    project = repo(CODE | {"CLAUDE.md": f"{INTRO}## {title}\n\n{FILLER}\n\n{OUTRO}", "web/a.tsx": "let x;\n"})
    assert kinds(project) == ([("glob-rule", 5, 8)] if goes else [])


@pytest.mark.parametrize(("path", "goes"), [("docs/API.md", True), ("api/API.md", False)])
def test_an_imported_section_that_lies_in_its_folder_already_does_not_move(repo, path, goes):
    project = repo(CODE | {"CLAUDE.md": f"@{path}\n", path: f"{INTRO}## Errors in `api/`\n\n{FILLER}\n\n{OUTRO}"})
    assert kinds(project) == ([("nested-file", 5, 8)] if goes else [])
