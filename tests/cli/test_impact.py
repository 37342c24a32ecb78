FILES = {
    "AGENTS.md": "Prices are in `src/price.ts`.",
    "web/AGENTS.md": "Read [prices](../src/price.ts).",
    "src/price.ts": "import './cart'",
    "src/cart.ts": "import './price'",
    "src/price.test.ts": "",
    "web/page.ts": "import '../src/cart'",
    "web/page.test.ts": "import './page'",
    "tool.rb": "",
}


def test_json(repo):
    assert repo(FILES).run("impact", "src/price.ts", "--format", "json").json == {
        "target": "src/price.ts",
        "atLeast": 2,
        "direct": ["src/cart.ts"],
        "transitive": ["web/page.ts"],
        "tests": ["src/price.test.ts", "web/page.test.ts"],
        "mentions": ["AGENTS.md", "web/AGENTS.md"],
    }


def test_a_folder_stands_for_its_files(repo):
    assert repo(FILES).run("impact", "src", "--format", "json").json["direct"] == ["web/page.ts"]


def test_the_terminal_gives_floors_and_lines(repo):
    out = repo(FILES).run("impact", "src/price.ts").out
    assert out.startswith("src/price.ts reaches at least 2 source files and 2 test files.")
    assert "  web/AGENTS.md:1\n" in out


def test_an_unresolved_language_is_said_to_be_so(repo):
    assert "not known, because it is Ruby" in repo(FILES).run("impact", "tool.rb").out


def test_a_missing_path_is_bad_usage(repo):
    outcome = repo(FILES).run("impact", "src/gone.ts")
    assert (outcome.code, outcome.out) == (2, "")
    assert "does not exist" in outcome.err
