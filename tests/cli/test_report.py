import pytest

from built_site import Html, build


@pytest.fixture
def project(repo):
    return repo(
        {
            "AGENTS.md": "Use tabs.\n",
            "api/AGENTS.md": "Validate input. See [the guide](docs/gone.md).\n",
            "web/AGENTS.md": "Prefer hooks. See [the plan](docs/lost.md).\n",
        }
    )


def test_stdout_gets_the_same_file_as_a_site_holds(project):
    code, out, _ = project.run("report", "--output", "-")
    assert (code, out.encode()) == (0, build(project).files["report.html"])


def test_it_overwrites_only_with_force(project):
    project.write({"out.html": "mine"})
    code, _, err = project.run("report", "--output", "out.html")
    assert (code, (project.path / "out.html").read_text()) == (2, "mine")
    assert "--force" in err
    assert project.run("report", "--output", "out.html", "--force").code == 0
    assert "Use tabs." in (project.path / "out.html").read_text()


def test_a_symlink_in_its_place_is_not_followed(project):
    project.link({"out.html": "AGENTS.md"}).run("report", "--output", "out.html", "--force")
    assert (project.path / "AGENTS.md").read_text() == "Use tabs.\n"


def test_a_folder_is_not_overwritten(project):
    code, _, err = project.run("report", "--output", "api", "--force")
    assert code == 2
    assert "not a regular file" in err


@pytest.mark.parametrize(("form", "name"), [("html", "scopeatlas-report.html"), ("markdown", "scopeatlas-report.md")])
def test_a_report_inside_the_repository_does_not_change_the_next(project, form, name):
    project.run("report", "--format", form)
    assert project.run("report", "--format", form, "--output", "-").out == (project.path / name).read_text()


def test_a_target_gives_that_paths_chains_only(project):
    page = Html(project.run("report", "api", "--output", "-").out)
    assert "Validate input." in page.text
    assert "docs/gone.md" in page.text
    assert "web/" not in page.source
    assert {url[1:] for url in page.values("href", "a")} <= set(page.values("id"))


def test_markdown_has_the_findings_and_the_costs(project):
    out = project.run("report", "--format", "markdown", "--output", "-", "--title", "<b>Shop").out
    assert out.startswith("# \\<b\\>Shop\n")
    assert "- `api/AGENTS.md:1` (error)" in out
    assert "| Repository root | ≈4 tokens (10 bytes) |" in out


def test_markdown_for_a_target_has_its_chain(project):
    out = project.run("report", "api", "--format", "markdown", "--output", "-").out
    assert out.index("| `AGENTS.md` |") < out.index("| `api/AGENTS.md` |")
    assert "web/" not in out


def test_an_archive_alone_writes_no_report(repo):
    vault = repo({".obsidian/app.json": "{}", "Home.md": "[[Plans]]\n", "Plans.md": "[[Home]]\n"})
    assert vault.run("report", "--archive", "health").code == 0
    assert vault.git("status", "--porcelain") == "?? health/\n"
