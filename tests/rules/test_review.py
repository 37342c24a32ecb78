import pytest

BROKEN = "[x](gone.md)\n"


def test_ids_survive_moved_lines_and_new_neighbours(repo):
    (before,) = repo({"AGENTS.md": BROKEN}).diagnostics("broken-reference")
    after = repo({"AGENTS.md": f"[a](absent.md)\n\n{BROKEN}"}).diagnostics("broken-reference")
    assert after[1].id == before.id != after[0].id


@pytest.mark.parametrize(("severity", "expected"), [("warning", ["warning AGENTS.md:1"]), ("off", [])])
def test_severity_per_rule(repo, severity, expected):
    files = {"AGENTS.md": BROKEN, "scopeatlas.toml": f'[rules]\nbroken-reference = "{severity}"\n'}
    assert repo(files).reported("broken-reference") == expected


def test_raising_a_rule_leaves_its_weak_cases_alone(repo):
    files = {"AGENTS.md": "See `src/old.py`.\n\nSee `src/none.py`.\n", "src/a.py": ""}
    made = repo(files | {"scopeatlas.toml": '[rules]\nstale-path = "error"\n'}, removed={"src/old.py": "1\n"})
    assert made.reported("stale-path") == ["error AGENTS.md:1", "info AGENTS.md:3"]


def test_suppression_by_path_is_counted_with_its_reason(repo):
    settings = '[[suppress]]\npaths = ["old/"]\nrules = ["broken-reference"]\nreason = "frozen"\n'
    made = repo({"AGENTS.md": BROKEN, "old/AGENTS.md": "[y](lost.md)\n", "scopeatlas.toml": settings})
    assert made.reported("broken-reference") == ["error AGENTS.md:1"]
    assert "Suppressed: 1 (frozen)." in made.run("check").out


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("<!-- scopeatlas-ignore broken-reference: made by CI -->\n\n[x](a.md)\n\n[y](b.md)\n", [5]),
        ("[x](a.md) <!-- scopeatlas-ignore stale-path, broken-reference: made by CI -->\n\n[y](b.md)\n", [3]),
        ("[x](a.md)\n\n[y](b.md)\n\n<!-- scopeatlas-ignore-file broken-reference: a template -->\n", []),
        ("<!-- scopeatlas-ignore stale-path: another rule -->\n[x](a.md)\n", [2]),
        ("```\n<!-- scopeatlas-ignore-file broken-reference: quoted -->\n```\n[x](a.md)\n", [4]),
    ],
)
def test_inline_suppression(repo, text, left):
    assert repo({"AGENTS.md": text}).reported("broken-reference") == [f"error AGENTS.md:{line}" for line in left]


@pytest.mark.parametrize(
    ("comment", "advice"), [("broken-reference", "CODE: reason"), ("broken-referense: why", "`broken-reference`")]
)
def test_a_faulty_comment_suppresses_nothing_and_says_so(repo, comment, advice):
    made = repo({"AGENTS.md": f"<!-- scopeatlas-ignore {comment} -->\n{BROKEN}"})
    (found,) = made.diagnostics("invalid-config")
    assert advice in found.suggestion
    assert made.reported("broken-reference") == ["error AGENTS.md:2"]
