import json
import re

import pytest

from claim_support import claims, drifted, skill, warnings
from scopeatlas.insights.ledger import ledger

FILES = {"AGENTS.md": "See <b>`src/a.py`</b>, `src/b.py` and `lib/c.py`.\n", "src/a.py": ""}


@pytest.fixture
def site(repo, tmp_path):
    def build(*flags):
        repo(FILES, removed={"src/b.py": "b = 1\n"}).run("build", "-o", tmp_path / "site", *flags)
        return tmp_path / "site"

    return build


def test_a_files_page_marks_each_claim_and_leads_to_its_evidence(site):
    [page] = (path.read_text() for path in (site() / "files").glob("agents-md-*.html"))
    links = re.findall(r"<a ([^>]*\bclaim [^>]*)>([^<]+)</a>", page)
    marks = [(re.search(r"claim (\w+)", tag)[1], re.search(r"#(C\d)", tag)[1], text) for tag, text in links]
    assert marks == [("holds", "C1", "src/a.py"), ("stale", "C2", "src/b.py"), ("unchecked", "C3", "lib/c.py")]
    assert re.search(r'id="?C2\b.*?was deleted in', page, re.S)


@pytest.mark.parametrize(("flags", "text"), [((), {"text": "src/a.py"}), (("--no-source",), {})])
def test_the_stored_claims(site, flags, text):
    stored = json.loads((site(*flags) / "data/claims.json").read_text())
    assert stored["claims"][0] == {"kind": "path", **text, "path": "AGENTS.md", "line": 1, "verdict": "holds"}


def test_every_summary_has_the_same_counts(repo):
    made = repo(FILES, removed={"src/b.py": "b = 1\n"})
    for command in ("check", "check --format markdown", "report -o - --format markdown", "report -o -"):
        assert "Of 3 claims, 1 holds, 1 is stale and 1 could not be checked." in made.run(*command.split()).out


def test_a_target_counts_only_the_claims_that_load_there(repo):
    made = repo(FILES | {"web/AGENTS.md": "See `src/a.py`.\n"})
    counts = [
        made.run("check", target, "--format", "json").json["report"]["claims"]["holds"] for target in ("src", "web")
    ]
    assert counts == [1, 2]


@pytest.mark.parametrize(("number", "is_thin"), [(1, True), (6, False)])
def test_a_repository_of_which_little_was_checked_is_told_so(repo, number, is_thin):
    files = {f"src/f{index}.py": "" for index in range(number)}
    made = repo(files | {"AGENTS.md": "".join(f"- See `{name}`.\n" for name in files)})
    assert ("The instructions say little that can be checked." in made.run("check").out) == is_thin
    assert ("This rests on little." in made.analyze().findings["overall_score"]["reasoning"]) == is_thin


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<<<<<<< HEAD\r\nTabs.\r\n=======\r\nSpaces.\r\n>>>>>>> topic\r\n", ["warning AGENTS.md:1"]),
        ("A conflict looks like this:\n\n```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n", []),
        ("Title\n=======\n", []),
    ],
)
def test_conflict_markers(repo, text, expected):
    assert repo({"AGENTS.md": text}).reported("conflict-marker") == expected


def rendered_marks(page):
    return re.findall(r'<(?:span|a)(?![^>]*#C\d)(?=[^>]* title=) [^>]*class="claim (\w+)"[^>]*>([^<]*)<', page)


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Read **src/b.py** and src/a.py first.", [("stale", "src/b.py"), ("holds", "src/a.py")]),
        ("```sh\npython src/a.py\npython src/b.py  # then\n```", [("holds", "src/a.py"), ("stale", "src/b.py")]),
        ("```\nsrc/\n├── a.py\n└── b.py\n```", [("holds", "a.py"), ("stale", "b.py")]),
        ("See [this](src/a.py) and [that](src/b.py).", [("holds", "this"), ("stale", "that")]),
        ("See [that][b].\n\n[b]: src/b.py", [("stale", "that")]),
        ("See [the `src/a.py` file].\n\n[the `src/a.py` file]: src/b.py", [("stale", "the ")]),
        ("Run `python src/b.py` &#x100005; [x](%F4%80%80%85).", [("stale", "src/b.py")]),
        ("Read `src/b.py`. \U00100000", []),
    ],
)
def test_claims_are_marked_wherever_they_stand(repo, tmp_path, text, marks):
    made = repo({"AGENTS.md": f"{text}\n", "src/a.py": ""}, removed={"src/b.py": "b = 1\n"})
    made.run("build", "-o", tmp_path / "site")
    [page] = (path.read_text() for path in (tmp_path / "site/files").glob("agents-md-*.html"))
    assert [mark for mark in rendered_marks(page) if mark[1]] == marks
    assert not marks or not re.search("[\U00100000-\U00100004]", page)


def test_the_rendered_text_is_marked_too(site):
    [page] = (path.read_text() for path in (site() / "files").glob("agents-md-*.html"))
    marks = rendered_marks(page)
    assert marks == [("holds", "src/a.py"), ("stale", "src/b.py"), ("unchecked", "lib/c.py")]


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("report --output -", "report.html"),
        ("report . --output -", "report.html"),
        ("check --format json", "result.json"),
        ("check --format sarif", "result.sarif"),
        ("check --write-baseline", "baseline.json"),
    ],
)
def test_our_own_output_does_not_keep_a_name_alive(tmp_path, command, file):
    made = drifted(tmp_path, {"AGENTS.md": "Call `cartTotal`.\n", "a.py": "def cartTotal(): ...\n"}, {"a.py": ""})
    if command.endswith("baseline"):
        made.run(*command.split(), made.path / file)
    else:
        made.write({file: made.run(*command.split()).out})
    assert "cartTotal" in (made.path / file).read_text()
    assert warnings(made) == warnings(made.commit()) == ["cartTotal"]


@pytest.mark.parametrize(("flags", "is_listed"), [((), True), (("--no-source",), False)])
def test_the_ledger_lists_the_stale_claims(site, flags, is_listed):
    page = (site(*flags) / "ledger.html").read_text()
    assert bool(re.search(r"1 stale claim,.*src/b\.py.*was deleted in", page, re.S)) == is_listed


def test_a_claim_in_a_heading_is_marked(repo, tmp_path):
    made = repo({"AGENTS.md": "## Carts (`src/a.py`)\n", "src/a.py": ""})
    made.run("build", "-o", str(tmp_path / "site"))
    [page] = (path.read_text() for path in (tmp_path / "site/files").glob("agents-md-*.html"))
    assert rendered_marks(page) == [("holds", "src/a.py")]


def test_text_between_tags_is_rendered_and_marked(repo, tmp_path):
    repo(FILES | {"AGENTS.md": "<rules>\n- See `src/a.py`.\n</rules>\n"}).run("build", "-o", tmp_path / "site")
    [page] = (path.read_text() for path in (tmp_path / "site/files").glob("agents-md-*.html"))
    assert re.search(r'&lt;rules(?:>|&gt;)\s*<ul>\s*<li>See <code><span class="claim holds"[^>]*>src/a.py', page)


def summary_of(made):
    return made.analyze().findings["executive_summary"]


def test_context_with_an_error_is_not_called_well_kept(repo):
    files = {f"src/f{index}.py": "" for index in range(6)}
    guide = {"CLAUDE.md": "".join(f"- See `{name}`.\n" for name in files)}
    made = repo(files | guide | skill("ship", "Read [it](../../../src/old.py)."), removed={"src/old.py": "a = 1\n"})
    assert "is sound overall, with some repairs due" in summary_of(made)


def test_context_that_is_mostly_stale_is_called_so(repo):
    made = repo({"src/AGENTS.md": "See `src/b.py`.\n", "src/a.py": ""}, removed={"src/b.py": "b = 1\n"})
    assert "most of the claims that could be checked are stale" in summary_of(made)


def test_a_suppression_is_told_beside_the_counts_and_by_concise(repo):
    text = "<!-- scopeatlas-ignore stale-path: made later -->\nRead `src/b.py`.\n"
    made = repo({"AGENTS.md": text, "src/a.py": ""}, removed={"src/b.py": "b = 1\n"})
    assert "1 diagnostic is suppressed." in made.run("report", "-o", "-").out
    runs = [made.run("check", "--format", "concise") for _ in ("cold", "replayed")]
    assert [(run.out, run.err) for run in runs] == [("", "Suppressed: 1 (made later).\n")] * 2


@pytest.mark.parametrize("comment", ["ignore-next-line stale-path: why", "disable", "ignore stale-path -- why"])
def test_a_suppression_in_another_linters_form_is_reported(repo, comment):
    found = repo({"AGENTS.md": f"<!-- scopeatlas-{comment} -->\nText.\n"}).analyze().diagnostics
    assert [item.message.partition(":")[0] for item in found] == ["This comment suppresses nothing"]


def test_a_target_that_is_a_rule_is_checked_itself(repo):
    rule = {".cursor/rules/py.mdc": "---\nglobs: src/*.py\n---\nRead `src/b.py`.\n", "src/a.py": ""}
    made = repo(rule, removed={"src/b.py": "b = 1\n"})
    assert "stale-path" in made.run("check", ".cursor/rules/py.mdc", "--format", "concise").out


def test_the_ledger_tells_two_versions_of_one_number_apart(repo):
    manifest = '{"engines": {"node": "22"}, "dependencies": {"react": "^19.0.0"}}'
    made = repo({"AGENTS.md": "We use React 18 and Node.js 18.\n", "package.json": manifest})
    [entry] = ledger(made.analyze().atlas)
    assert [claim.name for claim in entry.claims] == ["React 18", "Node.js 18"]


def test_explain_knows_the_codes_of_policies(repo):
    made = repo({})
    assert "over its token budget" in made.run("explain", "max-tokens").out
    assert made.run("explain", "F-001").err == "scopeatlas: unknown rule 'F-001'\n"


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Use `CartView`.", ["web/CartView.ts"]),
        ("Tests run with Vitest.", ["web/package.json"]),
        ("Do not use Vitest.", []),
        ("Open it with `read_file`.", []),
    ],
)
def test_a_claim_cites_the_file_that_tells_most(repo, text, cited):
    manifests = dict.fromkeys(("api/package.json", "web/package.json"), '{"devDependencies": {"vitest": "3"}}')
    code = {"api/app.ts": "new CartView()\n", "web/CartView.ts": "export class CartView {}\n"}
    assert [claim.target for claim in claims(repo(manifests | code | {"web/AGENTS.md": f"{text}\n"}))] == cited
