from scopeatlas.graph import rows

SKILL = "---\nname: x\ndescription: Do x.\n---\nDo it.\n"


def kinds(made):
    return {path: (file.kind, file.standing) for path, file in made.analyze().atlas.files.items()}


def test_what_is_loaded_is_told_from_what_is_shipped(repo):
    made = repo(
        {
            "a/.claude/skills/x/SKILL.md": SKILL,
            "a/.claude/skills/x/scripts/run.py": "",
            "p/.claude-plugin/plugin.json": '{"name": "p"}',
            "p/skills/x/SKILL.md": SKILL,
            "p/commands/go.md": "Go.\n",
            "p/.mcp.json": '{"db": {"command": "srv"}}',
            "catalogue/py.instructions.md": "Types.\n",
            "docs/unlinked.md": "Nothing.\n",
        }
    )
    assert kinds(made) == {
        "a/.claude/skills/x/SKILL.md": ("skill", "project"),
        "a/.claude/skills/x/scripts/run.py": ("bundled", "project"),
        "catalogue/py.instructions.md": ("rule", "shipped"),
        "p/.claude-plugin/plugin.json": ("plugin", "shipped"),
        "p/.mcp.json": ("config", "shipped"),
        "p/commands/go.md": ("command", "shipped"),
        "p/skills/x/SKILL.md": ("skill", "shipped"),
    }
    atlas = made.analyze().atlas
    assert (list(atlas.listed_by), [server.name for server in atlas.servers]) == (
        ["a/.claude/skills/x/SKILL.md"],
        ["db"],
    )


def test_a_file_behind_symlinks_is_one_file(repo):
    made = repo(
        {"AGENTS.md": "Tabs.\n", "skills/x/SKILL.md": SKILL},
        symlinks={"CLAUDE.md": "AGENTS.md", ".claude/skills": "../skills"},
    )
    atlas = made.analyze().atlas
    assert {path: file.aliases for path, file in atlas.files.items()} == {
        "AGENTS.md": ("CLAUDE.md",),
        "skills/x/SKILL.md": (".claude/skills/x/SKILL.md",),
    }
    assert atlas.agents == ("codex", "claude")


def test_exclusions_are_counted_and_can_be_overridden(repo):
    names = ("dist", "test/fixtures", "third", "old", "testdata")
    files = {f"{name}/AGENTS.md": "Tabs.\n" for name in names} | {
        ".claude/skills/build/SKILL.md": SKILL,
        ".gitattributes": "third/** linguist-vendored\n",
        "scopeatlas.toml": 'exclude = ["old/"]\ninclude = ["testdata/"]\n',
    }
    made = repo(files)
    assert list(kinds(made)) == [".claude/skills/build/SKILL.md", "testdata/AGENTS.md"]
    assert len([note for note in made.analyze().atlas.notes if note.startswith("Left out 1 agent file")]) == 4


def test_edges_are_typed_and_followed_transitively(repo):
    files = {
        "CLAUDE.md": "@a.md\n\nSee `b.md` and [code](x.py).\n",
        "a.md": "[b](b.md)\n",
        "b.md": "[a](a.md)\n",
        "x.py": "",
    }
    assert [(edge.source, edge.kind, edge.target, edge.line) for edge in repo(files).analyze().atlas.edges] == [
        ("CLAUDE.md", "import", "a.md", 1),
        ("CLAUDE.md", "mention", "b.md", 3),
        ("a.md", "link", "b.md", 1),
        ("b.md", "link", "a.md", 1),
    ]


def test_paths_with_the_same_chains_share_a_row(repo):
    files = {
        "CLAUDE.md": "Tabs.\n",
        ".claude/rules/py.md": "---\npaths: '*.py'\n---\nTypes.\n",
        "web/CLAUDE.md": "Hooks.\n",
    }
    made = repo(files | {"api/a.py": "", "api/b/c.py": "", "web/a.ts": "", "docs/.claude/settings.json": "{}"})
    scoping = made.analyze().atlas.scoping
    assert [(row.label, row.file_count) for row in scoping.rows] == [(".", 3), ("api (*.py)", 2), ("web", 2)]
    assert [scope.path for scope in scoping.row_of("api/b/c.py").chains["claude"].scopes] == [
        "CLAUDE.md",
        ".claude/rules/py.md",
    ]


def test_a_configured_entry_name_gets_its_rows(repo):
    made = repo({".gemini/settings.json": '{"context": {"fileName": "NOTES.md"}}', "a/NOTES.md": "Tabs.\n"})
    assert made.analyze().atlas.loaded_by == {"a/NOTES.md": ("gemini",)}


def test_past_the_row_budget_the_heaviest_chain_is_kept(repo, monkeypatch):
    monkeypatch.setattr(rows, "GLOB_ROW_BUDGET", 1)
    rules = {f".claude/rules/{n}.md": f"---\npaths: '*.e{n}'\n---\n{'x' * n}" for n in range(1, 8)}
    atlas = repo(rules | {f"a.e{n}": "" for n in range(1, 8)}).analyze().atlas
    assert atlas.heaviest_chain.loaded_bytes == 7
    assert "5 rare combinations of glob rules got no row; see `inspect`." in atlas.notes


def test_the_title_never_comes_from_the_folder(repo):
    samples = [
        {"README.md": "# Shop\n", "package.json": '{"name": "x"}'},
        {"package.json": '{"name": "shop"}'},
        {"a": ""},
    ]
    assert [repo(files).analyze().atlas.title for files in samples] == ["Shop", "shop", "This repository"]
