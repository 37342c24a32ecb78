import pytest

from support import Repo
from trim_support import BOTH, INTRO, OUTRO, RELEASE, guide, kinds, proposals, skills_in


def test_the_patch_does_not_take_out_a_line_to_put_it_back(repo):
    lines = repo(BOTH | guide(RELEASE)).run("trim", "--diff").out.partition("+++ b/AGENTS.md\n")[2].splitlines()
    assert [line for line in lines if line in ("+", "-")] == []


@pytest.mark.parametrize("flags", [(), ("--diff",), ("--format", "markdown"), ("--format", "json")])
def test_an_agent_that_would_start_with_more_is_named(repo, flags):
    project = repo({"CLAUDE.md": INTRO + RELEASE + OUTRO, "AGENTS.md": "Be brief.\n", "opencode.json": "{}"})
    _, out, err = project.run("trim", *flags)
    assert (out + err).lower().count("raises the starting cost of") == 1
    assert "raises the starting cost of opencode by about" in (out + err).lower()


def test_one_agent_s_trim_still_provides_for_the_others(repo):
    project = repo(BOTH | guide(RELEASE) | {"GEMINI.md": INTRO + RELEASE + OUTRO} | skills_in(".agents"))
    (proposal,) = proposals(project, "--agent", "claude")
    assert (proposal["path"], proposal["agents"]["codex"]) == ("AGENTS.md", "is offered the skill by its name alone")


def test_a_section_that_holds_a_secret_is_not_in_the_patch(repo):
    secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    _, out, err = repo(BOTH | guide(f"{RELEASE}Log in with {secret}\n\n")).run("trim", "--diff")
    assert (out, secret in err, "left out of the patch" in err) == ("", False, True)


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


def test_a_label_that_names_the_topic_is_a_reason_and_a_readme_needs_none(repo):
    links = "## Links\n\n- Route contracts: `docs/route-contracts.md`\n- `README.md`\n- `docs/route-contracts.md`\n\n"
    files = {"docs/route-contracts.md": "Routes.\n", "README.md": "An app.\n"}
    assert kinds(repo(files | guide(links))) == [("bare-link", 9, 9)]
