import pytest

from scopeatlas.vault.resolver import Resolver

FILES = """Index.md Plan.md team/Plan.md team/Notes.md team/ops/Runbook.md old/Runbook.md ref/Glossary.md ref/v1.2.md
LICENSE old-api/Spec.md img/chart.png b/Twin.md a/Twin.md Cafe\u0301.md""".split()


@pytest.mark.parametrize("root", [".", "docs/kb"])
@pytest.mark.parametrize(
    ("name", "opened", "matches"),
    [
        ("", "team/Notes.md", 1),
        ("glossary", "ref/Glossary.md", 1),
        ("Glossary.md", "ref/Glossary.md", 1),
        ("v1.2", "ref/v1.2.md", 1),
        ("Caf\xe9", "Cafe\u0301.md", 1),
        ("chart.png", "img/chart.png", 1),
        ("Plan", "Plan.md", 2),
        ("/Plan", "Plan.md", 1),
        ("team/Plan", "team/Plan.md", 1),
        ("./Plan", "team/Plan.md", 1),
        ("../Plan", "Plan.md", 1),
        ("../../../Index", "Index.md", 1),
        ("Runbook", "team/ops/Runbook.md", 2),
        ("ops/Runbook", "team/ops/Runbook.md", 1),
        ("api/Spec", "old-api/Spec.md", 1),
        ("Twin", "a/Twin.md", 2),
        ("/Runbook", "", 0),
        ("chart", "", 0),
        ("LICENSE", "", 0),
        ("team", "", 0),
    ],
)
def test_opens_what_obsidian_opens(root, name, opened, matches):
    prefix = "" if root == "." else f"{root}/"
    resolver = Resolver(root, [prefix + path for path in FILES])
    assert resolver.resolve(f"{prefix}team/Notes.md", name) == (opened and prefix + opened, matches)


def test_shortest_name_has_a_folder_only_when_it_must():
    resolver = Resolver(".", FILES)
    names = [resolver.shortest_name(path) for path in ("ref/Glossary.md", "team/Plan.md", "img/chart.png")]
    assert names == ["Glossary", "team/Plan", "chart.png"]
