import pytest

from support import Repo

CODE = {f"{folder}/{name}": "x = 1\n" for folder in ("api", "web") for name in ("a.py", "b.py", "c.py")}
INTRO = "# Guide\n\nBe brief in all that you write.\n\n"
OUTRO = "## Style\n\nName things well.\n"
FILLER = "Then wait for the job, read its log to the end, and tell the channel what you found there. " * 10
RELEASE = f"## Releasing\n\n1. Run `make bump`.\n2. Read [the notes](docs/notes.md).\n3. {FILLER.strip()}\n\n"
POINTER = "When preparing or publishing a release, read `.agents/skills/releasing/SKILL.md`.\n\n"
BOTH = {"CLAUDE.md": "@AGENTS.md\n", "docs/notes.md": "Notes.\n"} | CODE


def guide(middle):
    return {"AGENTS.md": INTRO + middle + OUTRO}


def proposals(project, *flags):
    return project.run("trim", "--format", "json", *flags).json["proposals"]


def kinds(project):
    return [(each["kind"], each["startLine"], each["endLine"]) for each in proposals(project)]


def skills_in(*folders):
    return {f"{folder}/skills/README.md": "Our skills.\n" for folder in folders}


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


def lost(project):
    return project.run("diff", "HEAD", "--format", "json").json["guarantees"]["lost"]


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


def test_the_patch_does_not_take_out_a_line_to_put_it_back(repo):
    lines = repo(BOTH | guide(RELEASE)).run("trim", "--diff").out.partition("+++ b/AGENTS.md\n")[2].splitlines()
    assert [line for line in lines if line in ("+", "-")] == []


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


def test_a_copy_stays_where_the_other_is_past_an_agent_s_limit(repo):
    rule = "Never push to the main branch by yourself.\n"
    long = "".join(f"Keep the rule of number {number} in mind.\n\n" for number in range(800))
    head = "---\ntrigger: always_on\n---\n\n"
    project = repo({".agent/rules/a.md": head + long + rule, ".agent/rules/b.md": f"{head}Be warm.\n\n{rule}"})
    _, out, err = project.run("trim", "--diff")
    assert (out, "Antigravity would lose a prohibition" in err) == ("", True)


def test_a_prohibition_is_no_copy_of_the_same_words_that_do_not_forbid(repo):
    item = "- Push to the main branch by yourself.\n\n"
    assert kinds(repo(guide(item) | {"CLAUDE.md": f"@AGENTS.md\n\n## Never\n\n{item}"})) == []


@pytest.mark.parametrize("flags", [(), ("--diff",), ("--format", "markdown"), ("--format", "json")])
def test_an_agent_that_would_start_with_more_is_named(repo, flags):
    project = repo({"CLAUDE.md": INTRO + RELEASE + OUTRO, "AGENTS.md": "Be brief.\n", "opencode.json": "{}"})
    _, out, err = project.run("trim", *flags)
    assert (out + err).lower().count("raises the starting cost of") == 1
    assert "raises the starting cost of opencode by about" in (out + err).lower()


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


def test_a_fragment_goes_only_with_its_whole_list(repo):
    item = "- `path`: the file that is to be changed\n"
    project = repo(guide(f"{item}\n") | {"CLAUDE.md": f"@AGENTS.md\n\n## Replace\n\n{item}- `text`: what to put\n"})
    assert kinds(project) == []
    assert kinds(project.write({"CLAUDE.md": f"@AGENTS.md\n\n## Replace\n\n{item}"})) == [("duplicate", 5, 5)]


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


def test_one_agent_s_trim_still_provides_for_the_others(repo):
    project = repo(BOTH | guide(RELEASE) | {"GEMINI.md": INTRO + RELEASE + OUTRO} | skills_in(".agents"))
    (proposal,) = proposals(project, "--agent", "claude")
    assert (proposal["path"], proposal["agents"]["codex"]) == ("AGENTS.md", "is offered the skill by its name alone")


def test_a_section_that_holds_a_secret_is_not_in_the_patch(repo):
    secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    _, out, err = repo(BOTH | guide(f"{RELEASE}Log in with {secret}\n\n")).run("trim", "--diff")
    assert (out, secret in err, "left out of the patch" in err) == ("", False, True)


def test_a_copy_goes_only_from_the_file_with_fewer_readers(repo, patched):
    rule = "Run the whole suite before you hand anything over.\n\n"
    project = repo(
        guide(rule) | {"CLAUDE.md": f"@AGENTS.md\n\n## Tests\n\n{rule}## Tone\n\nBe warm.\n", "GEMINI.md": rule}
    )
    assert patched(project, "trim", "--diff") == {"CLAUDE.md": "@AGENTS.md\n\n## Tone\n\nBe warm.\n"}


def test_what_the_readme_says_gives_way_to_a_pointer(repo, patched):
    project = repo(guide(f"{FILLER.strip()}\n\n") | {"README.md": f"# App\n\n## History\n\n{FILLER}\n"})
    pointer = 'For this, read "History" in `README.md`.\n\n'
    assert patched(project, "trim", "--diff") == guide(pointer)


def test_the_same_words_under_two_headings_are_said_of_two_things(repo):
    assert kinds(repo(guide(f"## Import\n\n{FILLER}\n\n## Export\n\n{FILLER}\n\n"))) == []


def test_a_file_that_is_mostly_another_is_one_proposal_for_a_person(repo):
    rules = "".join(f"- Keep the rule of number {number} in mind.\n" for number in range(12))
    project = repo({"AGENTS.md": rules, "CLAUDE.md": f"@AGENTS.md\n\n{rules}- Be warm.\n"})
    assert [(each["kind"], each["inPatch"]) for each in proposals(project)] == [("duplicate", False)]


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


def test_a_rule_on_tests_also_covers_the_helpers_that_it_names(repo, patched):
    order = "Take `expect` from the context rather than importing it."
    section = f"## Testing conventions\n\n{FILLER}See `jest.base.js`, `fixtures/shop/` and `tests/`.\n\n{order}\n\n"
    files = {"tests/test_a.py": "", "jest.base.js": "", "fixtures/shop/a.js": ""}
    changed = patched(repo(CODE | files | {"CLAUDE.md": INTRO + section + OUTRO}), "trim", "--diff")
    globs = '  - "**/tests/**"\n  - "fixtures/**"\n  - "jest.base.js"\n---'
    assert (globs in changed[".claude/rules/testing-conventions.md"], order in changed["CLAUDE.md"]) == (True, True)


def test_tasks_go_only_where_their_remarks_repeat_their_names(repo):
    names = ("build", "test", "lint", "format", "preview")
    manifest = {"package.json": '{"scripts": {' + ", ".join(f'"{name}": "x"' for name in names) + "}}"}
    echoes = "".join(f"- `npm run {name}`: {name} the project\n" for name in names)
    assert kinds(repo(manifest | guide(f"{echoes}\n"))) == [("listing", 5, 9)]
    larger = {"package.json": manifest["package.json"].replace('{"build"', '{"a": "x", "b": "x", "build"')}
    assert kinds(repo(larger | guide(f"{echoes}\n"))) == []
    assert kinds(repo(manifest | guide(echoes.replace("the project", "only after `npm ci`") + "\n"))) == []


@pytest.mark.parametrize(
    ("rule", "config", "text", "cited"),
    [
        ("Use single quotes.", ".prettierrc", '{\n"singleQuote": true}', "`singleQuote = true` in `.prettierrc:2`"),
        ("Use single quotes.", ".prettierrc", '{"singleQuote": false}', None),
        ("Use single quotes.", ".prettierrc", '{"overrides": [{"options": {"singleQuote": true}}]}', None),
        ("Indent with 2 spaces.", ".editorconfig", "[*]\nindent_size = 2\n", "`indent_size = 2` in `.editorconfig:2`"),
        ("Python: use single quotes.", ".prettierrc", '{"singleQuote": true}', None),
        ("Indent with 2 spaces.", ".editorconfig", "[*.yml]\nindent_size = 2\n", None),
        ("Line length is 100.", "pyproject.toml", "[tool.ruff]\nline-length = 100\n", "`line-length = 100`"),
        ("Line length is 100.", "pyproject.toml", "[tool.ruff]\nline-length = 88\n", None),
        ("Commit subjects: 72 characters.", "ruff.toml", "line-length = 72\n", None),
        ("Sort imports.", "ruff.toml", '[lint]\nselect = ["E", "I"]\n', "`select = I`"),
        ("Sort imports.", "ruff.toml", '[lint]\nselect = ["ICN"]\n', None),
        (
            "Prefer `const`.",
            "eslint.config.js",
            'export default [{rules: {"prefer-const": "error"}}]',
            "`prefer-const = error`",
        ),
        ("Prefer `const`.", "eslint.config.js", 'export default [{rules: {"prefer-const": "off"}}]', None),
    ],
)
def test_a_style_rule_goes_only_where_a_setting_agrees_with_it(repo, rule, config, text, cited):
    found = proposals(repo(guide(f"- {rule}\n\n") | {config: text}))
    assert [cited in each["replacement"] for each in found] == ([True] if cited else [])


def test_a_prohibition_or_half_of_a_rule_stays_though_a_tool_enforces_it(repo):
    rules = guide("- Never use semicolons.\n- Use tabs and short functions.\n- Never use `any`.\n\n")
    tools = {".prettierrc": "semi: false\nuseTabs: true\n", "biome.json": '{"linter": {"noExplicitAny": "error"}}'}
    assert kinds(repo(rules | tools)) == []


@pytest.mark.parametrize(
    ("text", "is_proposed"),
    [
        ("Add an environment variable", False),
        ("Guidelines for writing tests", False),
        ("How to log", False),
        ("Use when asked for " + "a chart, " * 60, False),
        ("Use when migrating. Covers " + "one more thing, " * 15 + "and so on.", True),
        ("Use when migrating. Avoid " + "one more thing, " * 15 + "and so on.", False),
        ("Use when migrating. Covers the schema.", False),
    ],
)
def test_a_description_may_name_its_task_or_list_its_occasions(repo, text, is_proposed):
    assert (
        bool(proposals(repo({".claude/skills/a/SKILL.md": f"---\ndescription: {text}\n---\n\n# A\n"}))) == is_proposed
    )


def test_descriptions_that_are_long_or_give_no_occasion(repo):
    texts = {"long": f"Use when asked. {FILLER * 3}", "mute": "Tools for the database", "fine": "Use when migrating"}
    project = repo(
        {f".claude/skills/{name}/SKILL.md": f"---\ndescription: {text}\n---\n" for name, text in texts.items()}
    )
    found = [(each["path"].split("/")[2], each["tokens"] > 0) for each in proposals(project)]
    assert found == [("long", True), ("mute", False)]


def test_a_long_description_keeps_what_when_and_when_not(repo, patched):
    path, short = ".claude/skills/ship/SKILL.md", "Ships the app. Use when releasing. Not for hotfixes."
    detail = "It builds, " + "signs and uploads, " * 30 + "then ends."
    project = repo({path: f"---\ndescription: {short.replace('Use', f'{detail} Use')}\n---\n\n# Ship\n"})
    assert patched(project, "trim", "--diff") == {path: f'---\ndescription: "{short}"\n---\n\n{detail}\n\n# Ship\n'}


def test_the_skills_that_a_file_imports_are_one_proposal(repo):
    skills = {"ship/SKILL.md": f"{RELEASE}@tag/SKILL.md\n", "ship/tag/SKILL.md": INTRO, "lint/SKILL.md": OUTRO}
    (proposal,) = proposals(repo(skills | {"CLAUDE.md": "@ship/SKILL.md\n\n@lint/SKILL.md\n"}))
    assert (proposal["path"], proposal["endLine"], proposal["inPatch"]) == ("CLAUDE.md", 3, False)
    assert "all of 3 skills" in proposal["reason"]


def test_a_skill_for_every_conversation_may_be_imported(repo):
    skill = f"---\ndescription: Use when starting any conversation\n---\n\n{RELEASE}"
    assert kinds(repo({"CLAUDE.md": "@start/SKILL.md\n", "start/SKILL.md": skill})) == []


def test_a_link_needs_a_reason_from_its_line_its_lead_or_its_heading(repo):
    links = "## Links\n\n- See [notes](docs/notes.md)\n- Before a release, read `docs/notes.md`\n\n"
    assert kinds(repo(BOTH | guide(f"{links}## Fonts\n\nSee [notes](docs/notes.md).\n\n"))) == [("bare-link", 7, 7)]


def test_a_generated_entry_point_is_flagged_until_someone_edits_it(repo):
    text = "# CLAUDE.md\n\nThis file provides guidance to Claude Code when working here.\n\n- A\n- B\n- C\n- D\n"
    project = repo({"CLAUDE.md": text})
    assert kinds(project) == [("generated", 1, 8)]
    assert kinds(project.write({"CLAUDE.md": f"{text}- E\n"})) == kinds(project.commit()) == []


def test_each_section_has_its_cost_in_every_format_and_on_its_page(repo, tmp_path):
    project = repo(BOTH | guide(RELEASE))
    sections = {
        each["title"]: each["bytes"]
        for each in project.run("trim", "--format", "json").json["sections"]
        if each["level"]
    }
    assert sections == {"Guide": len(INTRO + RELEASE + OUTRO), "Releasing": len(RELEASE), "Style": len(OUTRO)}
    tokens = -(-len(RELEASE) // 3)
    assert f"{tokens}  Releasing  AGENTS.md:5" in project.run("trim").out
    assert f"| Releasing | `AGENTS.md:5` | {tokens} |" in project.run("trim", "--format", "markdown").out
    project.run("build", "-o", tmp_path / "site")
    (page,) = (tmp_path / "site").glob("*/agents-md-*.html")
    assert f">{tokens}</td>" in page.read_text("utf-8").partition("Releasing</a></th>")[2][:60]


def test_no_context_is_not_called_lean(tmp_path):
    assert "No agent loads any text" in Repo(tmp_path).run("trim").out


def test_a_file_that_is_loaded_again_through_its_shim(repo):
    project = repo(BOTH | guide("") | {".github/copilot-instructions.md": "Be kind.\n"})
    [found] = proposals(project)
    size = len(guide("")["AGENTS.md"])
    assert (found["kind"], found["path"], found["tokens"]) == ("duplicate", "CLAUDE.md", -(-size // 3))
    assert "tokens, only for Copilot CLI" in project.run("trim").out
    before = project.analyze().chain("copilot").loaded_bytes
    (project.path / "CLAUDE.md").unlink()
    (project.path / "CLAUDE.md").symlink_to("AGENTS.md")
    assert project.analyze().chain("copilot").loaded_bytes <= before - size
    assert (project.analyze().chain("claude").loaded_bytes, proposals(project)) == (size, [])


def test_a_description_of_several_paragraphs_is_left_to_a_person(repo, patched):
    text = f"description: |\n  Ships the app. Use when releasing.\n\n  {FILLER}\n\nmodel: opus"
    project = repo({".claude/skills/ship/SKILL.md": f"---\nname: ship\n{text}\n---\nShip it.\n"})
    assert (kinds(project), patched(project, "trim", "--diff")) == ([("description", 3, 6)], {})


def test_a_skill_that_a_tool_writes_gets_no_proposal(repo):
    header = "name: ship\ndescription: Tools for shipping\nmetadata:\n  source: templates/ship.md"
    assert proposals(repo({".claude/skills/ship/SKILL.md": f"---\n{header}\n---\nShip it.\n"})) == []


def test_a_skill_with_a_licence_of_its_own_is_someone_else_s(repo):
    header = "name: ship\ndescription: Tools for shipping\nlicense: Apache-2.0"
    assert proposals(repo({".claude/skills/ship/SKILL.md": f"---\n{header}\n---\nShip it.\n"})) == []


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


def test_a_detail_of_another_item_stays_though_a_tool_enforces_it(repo):
    rules = guide("- Prettier formats with\n  - Tabs\n  - Single quotes\n\n")
    assert kinds(repo(rules | {".prettierrc": "singleQuote: true\n"})) == []


def test_a_label_that_names_the_topic_is_a_reason_and_a_readme_needs_none(repo):
    links = "## Links\n\n- Route contracts: `docs/route-contracts.md`\n- `README.md`\n- `docs/route-contracts.md`\n\n"
    files = {"docs/route-contracts.md": "Routes.\n", "README.md": "An app.\n"}
    assert kinds(repo(files | guide(links))) == [("bare-link", 9, 9)]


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


def test_the_details_of_a_description_go_below_the_skill_s_title(repo, patched):
    path, head = ".claude/skills/ship/SKILL.md", '---\ndescription: "Use when releasing.{}"\n---\n# Ship\n'
    detail = "It builds, " + "signs and uploads, " * 30 + "then ends."
    project = repo({path: f"{head.format(f' {detail}')}Tag it.\n"})
    assert patched(project, "trim", "--diff") == {path: f"{head.format('')}\n{detail}\n\nTag it.\n"}


@pytest.mark.parametrize(
    ("sentences", "is_shortened"),
    [
        ("Reads X. Use when reviewing.", True),
        ("Must be run by a subagent, which reads X. Use when reviewing.", False),
        ("Starts a subagent, which reads X. Give that subagent a small model when there is one.", False),
    ],
)
def test_a_description_keeps_what_its_caller_must_know_and_what_it_refers_to(repo, sentences, is_shortened):
    text = sentences.replace("X", "one more file, " * 20 + "and so on")
    project = repo({".claude/skills/a/SKILL.md": f"---\ndescription: Reviews plans. {text}\n---\n\n# A\n"})
    assert bool(proposals(project)) == is_shortened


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


def test_a_short_summary_stays_though_the_readme_has_it(repo):
    summary = f"{FILLER[:280].strip()}\n\n"
    assert kinds(repo(guide(summary) | {"README.md": f"# App\n\n{summary}"})) == []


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


@pytest.mark.parametrize(("skipped", "is_proposed"), [("dist/**", True), ("**/*.js", False)])
def test_a_rule_stays_where_its_tool_skips_much_of_the_code(repo, skipped, is_proposed):
    config = f'{{"rules": {{"consistent-type-imports": "error"}}, "ignorePatterns": ["{skipped}"]}}'
    files = {".oxlintrc.json": config, "src/a.ts": "", "src/b.js": ""}
    assert bool(kinds(repo(guide("- Use type-only imports.\n\n") | files))) == is_proposed
