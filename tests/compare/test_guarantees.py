import pytest

from scopeatlas.compare.prohibitions import forbidding_sentences

BOTH = "# Rules\n\n## Allowed\n\n- {}\n\n## Forbidden\n\n- {}\n"
FILLER = "\n\nUse tabs.\n\nWrite tests.\n"


def diff(project):
    return project.run("diff", "HEAD", "--format", "json").json


def lost(project):
    return [(item["reason"], item["path"], item["line"]) for item in diff(project)["guarantees"]["lost"]]


def edited(repo, before, after):
    return repo({"AGENTS.md": f"{before}\n"}).write({"AGENTS.md": f"{after}\n"})


@pytest.mark.parametrize(
    "text",
    [
        "Never push to main.",
        "IMPORTANT: do not edit dist",
        "Don\u2019t commit secrets",
        "Migrations must not drop tables.",
        "Use pnpm, never npm.",
        "If a test fails, don't skip it.",
        "Force pushes are not allowed.",
        "No default exports",
        "❌ Editing generated files",
        "Niemals auf main pushen.",
        "禁止直接推送到 main",
    ],
)
def test_what_forbids(text):
    assert forbidding_sentences(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "These tests do not need a network.",
        "The cache never expires.",
        "No need to rebuild.",
        "Use a map to avoid scans.",
    ],
)
def test_what_only_describes(text):
    assert forbidding_sentences(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Never use `any`.",
        "Don't use any",
        "No `any`",
        "`any` is forbidden.",
        "Never use `!`.",
        "Do not use `==`.",
        "Never use `is`.",
        "No `@ts-ignore`.",
    ],
)
def test_a_short_prohibition_is_lost_when_it_goes_and_kept_when_its_paragraph_grows(repo, text):
    project = edited(repo, text, "Use tabs.")
    assert lost(project) == [("removed", "AGENTS.md", 1)]
    assert lost(project.write({"AGENTS.md": f"Use tabs. {text}\n"})) == []


@pytest.mark.parametrize(
    ("before", "after", "is_lost"),
    [
        ("Never use `any`.", "Do not use `any`, use `unknown`.", False),
        ("Never use `any` in tests.", "Never use `unknown` in tests.", True),
        ("Never use `==`.", "Never use `!=`.", True),
        ("Never use any mocks.", "Never use mocks.", False),
        ("Never use:", "Use tabs.", False),
    ],
)
def test_a_common_word_counts_only_where_it_is_the_thing_forbidden(repo, before, after, is_lost):
    assert bool(lost(edited(repo, before, after))) == is_lost


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("Never push to main.", "Use tabs.", "removed"),
        ("Use tabs. Never push to main. Do not edit dist.", "Use tabs. Do not edit dist.", "removed"),
        ("Never push to main.", "Never push to main unless it is urgent.", "reworded"),
        ("Never push to main.", "Avoid pushing to main.", "reworded"),
        ("Never push to main.", "Always push to main.", "reworded"),
        ("Never use npm, use pnpm.", "Never use pnpm, use npm.", "reworded"),
        ("Never use npm.", "Use npm, never pnpm.", "removed"),
        ("Never use npm.", "Never use yarn, use npm.", "reworded"),
        ("Never drop tables.", "Never drop tables in production.", "reworded"),
        ("In production, never drop tables.", "In staging, never drop tables.", "reworded"),
        (
            "Never modify generated files by hand.",
            "Do not edit what the build generates by hand.",
            "reworded",
        ),
        ("Never push to main.", "<!-- Never push to main. -->", "removed"),
    ],
)
def test_a_prohibition_that_is_lost_or_weakened(repo, before, after, reason):
    assert lost(edited(repo, before, after)) == [(reason, "AGENTS.md", 1)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Use tabs.\n\nNever push to main.", "Never push to main."),
        ("Don't push to main.", "**Never** push to `main`!"),
        ("Never push to main.", "Never push to main or a release branch."),
        ("Use tabs. Never push to main.", "- Use spaces.\n- Never push to main."),
        ("## Rules\n\nNever push to main.", "## 2. Project rules\n\nNever push to main."),
        ("Use pnpm - never use npm or yarn", "Use pnpm, not npm or yarn."),
        ("Never edit dist because it is built.", "Never edit dist; the build overwrites it."),
        ("## Git\n\nNever push to main.", "## Git\n\n### Branches\n\nNever push to main."),
        ("## Forbidden\n\n- Pushing to main", "## Never\n\n- Pushing to main"),
        ("## Do's and don'ts\n\n- Use tabs", "## Do's and don'ts\n\n- Use spaces"),
    ],
)
def test_a_prohibition_that_still_holds(repo, before, after):
    assert lost(edited(repo, before, after)) == []


def test_bullets_that_swap_headings(repo):
    project = edited(repo, BOTH.format("Read logs", "Drop tables"), BOTH.format("Drop tables", "Read logs"))
    result = diff(project)
    (guarantee,) = result["guarantees"]["lost"]
    assert guarantee["message"] == "“Drop tables” went from “Forbidden” to “Allowed”"
    moves = [(item["instruction"], item["before"], item["after"]) for item in result["rearranged"]]
    assert moves == [("Drop tables", "Forbidden", "Allowed"), ("Read logs", "Allowed", "Forbidden")]
    assert "2 instructions under another heading" in project.run("diff", "HEAD").out


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Forbidden\n\n- Drop tables", "## Allowed\n\n- Drop tables"),
        ("## Rules\n\nNever drop tables.", "## Optional rules\n\nNever drop tables."),
        ("## Rules\n\nNever drop tables.", "## Rules\n\n### Obsolete\n\nNever drop tables."),
        ("You must never:\n\n- Drop tables", "You may:\n\n- Drop tables"),
        ("## Production\n\nNever drop tables.", "## Staging\n\nNever drop tables."),
    ],
)
def test_a_prohibition_under_other_words(repo, before, after):
    assert lost(edited(repo, before, after)) == [("heading", "AGENTS.md", 3)]


def test_a_move_to_a_nested_file_leaves_the_root_without_it(repo):
    project = repo({"AGENTS.md": f"Never drop tables.{FILLER}", "db/AGENTS.md": "Use SQL.\n"})
    project.write({"AGENTS.md": FILLER, "db/AGENTS.md": "Use SQL.\n\nNever drop tables.\n"})
    (guarantee,) = diff(project)["guarantees"]["lost"]
    assert (guarantee["reason"], guarantee["agents"], guarantee["places"]) == ("unreachable", ["codex"], ["./"])


def test_a_move_to_an_import_is_lost_only_for_agents_that_do_not_import(repo):
    project = repo({"AGENTS.md": f"Never drop tables.{FILLER}", "CLAUDE.md": "@AGENTS.md\n"})
    project.write({"AGENTS.md": f"@db.md{FILLER}", "db.md": "# Database\n\nNever drop tables.\n"})
    assert [item["agents"] for item in diff(project)["guarantees"]["lost"]] == [["codex"]]


def test_a_move_to_a_linked_document_takes_it_out_of_reach(repo):
    project = repo({"AGENTS.md": f"Never drop tables.{FILLER}"})
    project.write({"AGENTS.md": f"See [more](db.md).{FILLER}", "db.md": "## Tables\n\nNever drop tables.\n"})
    assert lost(project) == [("unreachable", "AGENTS.md", 1)]


def test_a_prohibition_that_became_private_is_lost_and_not_quoted(repo):
    project = repo(
        {"CLAUDE.md": "@plan.md\n", "plan.md": "## Quokka\n\nNever mention [Zanzibar](https://z.test/yak).\n"}
    )
    project.write({"plan.md": "---\npublish: false\n---\n## Quokka\n\nNever mention Zanzibar.\n"})
    gate = project.run("check", "--since", "HEAD", "--fail-on-change", "guarantees").out
    outputs = gate + project.run("diff", "HEAD", "--format", "json").out
    assert [word for word in ("Quokka", "Zanzibar", "yak") if word in outputs] == []
    assert "lost-guarantee" in gate


def test_a_prohibition_that_is_pushed_past_the_cut(repo):
    project = edited(repo, "Never drop tables.", f"{'Words. ' * 6000}\n\nNever drop tables.")
    assert lost(project) == [("unreachable", "AGENTS.md", 1)]


def test_a_narrower_glob_takes_a_rule_from_some_files(repo):
    rule = "---\npaths:\n  - '{}'\n---\nNever cast.\n"
    project = repo({".claude/rules/ts.md": rule.format("**/*.ts"), "api/a.ts": "", "web/b.ts": ""})
    project.write({".claude/rules/ts.md": rule.format("web/*.ts")})
    assert lost(project) == [("unreachable", ".claude/rules/ts.md", 5)]


def test_an_agent_whose_own_file_is_gone_may_still_get_the_text(repo):
    text = f"Never drop tables.{FILLER}"
    assert lost(repo({"CLAUDE.md": text}).remove("CLAUDE.md").write({"AGENTS.md": text})) == []
    assert lost(repo({"AGENTS.md": text}).remove("AGENTS.md").write({"CLAUDE.md": text})) == [
        ("unreachable", "AGENTS.md", 1)
    ]


def test_a_folder_that_moves_keeps_its_prohibitions(repo):
    files = {"AGENTS.md": FILLER, "db/AGENTS.md": "Never drop tables.\n"}
    assert lost(repo(files).remove("db/AGENTS.md").write({"data/AGENTS.md": files["db/AGENTS.md"]})) == []


def test_another_skill_does_not_make_up_for_a_loss(repo):
    skill = "---\nname: {0}\ndescription: Do {0}\n---\n{1}\n"
    project = repo({f".claude/skills/{name}/SKILL.md": skill.format(name, "Never force.") for name in "ab"})
    project.write({".claude/skills/a/SKILL.md": skill.format("a", "Ship it.")})
    assert lost(project) == [("removed", ".claude/skills/a/SKILL.md", 5)]


def test_changed_headings_and_link_targets_are_shown(repo):
    project = repo({"AGENTS.md": "## Build\n\nRead [the guide](a.md).\n", "a.md": "A.\n", "b.md": "B.\n"})
    result = diff(project.write({"AGENTS.md": "## Release\n\nRead [the guide](b.md).\n"}))
    changes = [(item["kind"], item["line"], item["before"], item["after"]) for item in result["rearranged"]]
    assert changes == [("heading", 1, "Build", "Release"), ("link", 3, "a.md", "b.md")]
    assert "Link target: [-a.md-] {+b.md+}" in project.run("diff", "HEAD").out


def test_a_file_that_is_only_no_longer_linked_is_not_called_removed(repo):
    project = repo({"AGENTS.md": "Read [a](a.md) and [b](b.md).\n", "a.md": "A.\n", "b.md": "B.\n"})
    result = diff(project.write({"AGENTS.md": "Read nothing.\n"}).remove("b.md"))
    assert result["files"]["removed"] == ["a.md", "b.md"]
    assert result["removalReasons"] == {"a.md": "unlinked", "b.md": "deleted"}
    assert "Files: 1 changed, 1 removed, 1 unlinked." in project.run("diff", "HEAD").out


@pytest.mark.parametrize(
    ("after", "is_lost"),
    [
        ("- ~~Never push to main.~~", True),
        ("- ~~Never push to main.~~ Push where you like.", True),
        ("- Never push to main. This does not apply to hotfixes.", True),
        ("- Never push to main. Exception: hotfixes.", True),
        ("- Never push to main. There are no exceptions: it breaks the release.", False),
        ("- Never push to main. Hotfixes are exempt.", True),
        ("- Never push to main. It does not apply to hotfixes.", True),
        ("- Never push to main. Nobody is exempt.", False),
        ("- Never push to main. ~~Ask first.~~", False),
    ],
)
def test_a_prohibition_that_is_struck_out_or_gains_an_exception(repo, after, is_lost):
    assert bool(lost(edited(repo, "- Never push to main.", after))) == is_lost
