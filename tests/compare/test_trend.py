import pytest

from built_site import build
from scopeatlas.api.analysis import Analysis
from scopeatlas.api.trend import trend
from scopeatlas.model.options import Options
from support import Repo

TEXT = "Read `src/cart.py` and `src/till.py` first.\n"


@pytest.fixture
def shop(tmp_path):
    """It grows in January, is quiet in February, and loses a file that it names in March."""
    project = Repo(tmp_path / "shop").write({"AGENTS.md": "Hi.\n", "src/cart.py": "a = 1\n", "src/till.py": "b = 2\n"})
    project.commit(date="2026-01-05T12:00:00Z").git("tag", "v9")
    project.write({"AGENTS.md": TEXT}).commit(date="2026-01-31T23:00:00Z").git("tag", "v10")
    project.remove("src/till.py").commit(date="2026-03-02T12:00:00Z").git("tag", "nightly/1")
    return project.commit(date="2026-04-11T12:00:00Z")


def series(project, **options):
    return trend(Analysis(project.analyze().root, Options(**options)))


def labels(project, **options):
    return [point.label for point in series(project, **options).points[:-1]]


def test_each_tagged_commit_is_one_point_in_order(shop):
    shop.git("tag", "-a", "-m", "Annotated", "a-second-name", "v10")
    shop.git("tag", "of-a-tree", "HEAD^{tree}")
    assert labels(shop, history=2) == ["v10", "nightly/1"]


def test_tags_later_than_the_scan_are_left_out(shop):
    shop.git("checkout", "-q", "v9")
    assert labels(shop, history=3) == ["v9"]


def test_a_pattern_picks_the_releases_before_they_are_counted(shop):
    assert labels(shop, history=2, tags="v*") == ["v9", "v10"]
    assert series(shop, tags="r*").notes == ["Found 0 tagged commits matching `r*` of the 12 asked for."]


def test_months_need_no_tags_and_a_quiet_one_repeats(shop):
    points = series(shop, monthly=True).points
    found = [(point.label, point.heaviest["codex"], point.claims["holds"], point.claims["stale"]) for point in points]
    assert found == [
        ("2026-01", len(TEXT), 2, 0),
        ("2026-02", len(TEXT), 2, 0),
        ("2026-03", len(TEXT), 1, 1),
        ("this scan", len(TEXT), 1, 1),
    ]


@pytest.mark.parametrize("flags", [(), ("--no-source",)])
def test_the_page_says_how_long_a_claim_has_been_false(shop, flags):
    text = build(shop, "--monthly", "--no-js", *flags).page("changes.html").text
    assert "Stale claims 0 → 1" in text
    assert "40 days" in text
    assert ("src/till.py" in text) == (not flags)


def test_months_and_tags_exclude_each_other(shop):
    assert shop.run("build", "--monthly", "--tags", "v*").code == 2


def test_a_markdown_report_has_the_changes(shop):
    outcome = shop.run("report", "--format", "markdown", "--since", "v9", "-o", "-")
    assert shop.run("diff", "v9", "--format", "markdown").out.splitlines()[-1] in outcome.out


@pytest.mark.parametrize(
    "arguments", [("src", "--since", "v9"), ("src", "--monthly"), ("--format", "markdown", "--history", "2")]
)
def test_a_report_that_cannot_show_a_comparison_refuses_it(shop, arguments):
    outcome = shop.run("report", *arguments, "-o", "-")
    assert (outcome.code, outcome.out) == (2, "")


def test_a_shallow_clone_is_refused_without_naming_a_flag_that_was_not_given(shop, tmp_path):
    shop.git("clone", "-q", "--depth=1", shop.path.as_uri(), tmp_path / "shallow")
    code, _, err = Repo(tmp_path / "shallow").run("report", "--monthly")
    assert (code, "--unshallow" in err, "--history" in err) == (2, True, False)


def test_one_tag_is_not_counted(shop):
    assert "over the last tag." in build(shop, "--history", "1", "--no-js").page("changes.html").text
