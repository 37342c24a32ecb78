"""Kinds of correction that maintainers make to their guides after a change of the code."""

import pytest

from claim_support import drifted, skill, warnings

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
        ("ci/", {"jobs/bot-triage.yml": BODY}, "Its files joined those of `jobs/`."),
    ],
)
def test_advice_names_what_the_same_commit_made(tmp_path, path, after, advice):
    before = {"AGENTS.md": f"See `{path}`.\n", "ci/bot-triage.yml": BODY, "jobs/other.yml": "other\n"}
    [found] = drifted(tmp_path, before, after | {"ci/bot-triage.yml": None}).analyze().diagnostics
    assert found.suggestion.startswith(advice)
    assert not found.edits
