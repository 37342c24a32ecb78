from scopeatlas.repo.tree import Tree
from support import Repo


def inspect(made, *arguments):
    return made.run("inspect", *arguments, "--format", "json").json


def test_scopes_and_instructions_have_their_places(repo):
    made = repo({"AGENTS.md": "# Rules\n\n## Style\n\n- Use `tabs`.\n", "a/b/AGENTS.md": "Be brief.\n", "a/b/x.py": ""})
    report = inspect(made, "a/b/x.py")
    assert (report["kind"], report["agent"], report["target"]) == ("scopeatlas-report", "agents-md", "a/b/x.py")
    assert [(s["path"], s["depth"], s["mode"]) for s in report["scopes"]] == [
        ("AGENTS.md", 0, "always"),
        ("a/b/AGENTS.md", 2, "on-path"),
    ]
    first = report["instructions"][0]
    assert (first["id"], first["text"], first["section"]) == ("instruction:0:5:0", "Use tabs.", ["Rules", "Style"])


def test_instructions_past_the_cut_are_not_in_context(repo):
    made = repo({"AGENTS.md": f"First.\n\n{'x' * 40_000}\n\nLast.\n"})
    report = inspect(made, "--agent", "codex")
    assert [item["text"] for item in report["instructions"]] == ["First."]
    assert (report["scopes"][0]["cutLine"], report["tokenEstimate"]["bytes"]) == (3, 32_768)


def test_the_default_is_the_first_agent_in_use_without_an_agents_file(repo):
    assert inspect(repo({"GEMINI.md": "Tabs.\n", "CLAUDE.md": "Tabs.\n"}))["agent"] == "claude"


def test_ignored_and_excluded_files_are_read_for_their_own_chain(repo):
    made = repo({".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "Mine.\n", "fixtures/CLAUDE.md": "Theirs.\n"})
    assert [scope["path"] for scope in inspect(made, "fixtures")["scopes"]] == ["CLAUDE.local.md", "fixtures/CLAUDE.md"]


def test_the_terminal_view_says_why_and_ends_with_each_agent(repo):
    made = repo({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Tabs.\n", "a/AGENTS.md": "Brief.\n"})
    out = made.run("inspect", "a", "--agent", "claude").out
    assert "a/AGENTS.md: `CLAUDE.md` exists" in out
    assert [line.split(":")[0].strip() for line in out.splitlines()[-2:]] == ["Codex (codex)", "Claude Code (claude)"]


def test_only_the_chain_is_read(repo, monkeypatch):
    made = repo({"AGENTS.md": "Tabs.\n", "a/AGENTS.md": "A.\n", "b/AGENTS.md": "B.\n", "b/s/SKILL.md": "S.\n"})
    opened, read = set(), Tree.read
    monkeypatch.setattr(Tree, "read", lambda tree, path: opened.add(path) or read(tree, path))
    made.run("inspect", "a")
    assert {path for path in opened if path.endswith(".md")} == {"AGENTS.md", "a/AGENTS.md"}


def test_the_root_of_a_plain_folder(tmp_path):
    made = Repo(tmp_path / "here").write({"AGENTS.md": "Tabs.\n", "a/x.py": "", "../there/AGENTS.md": "Far.\n"})
    inside, outside = inspect(made, "a/x.py"), inspect(made, "../there")
    assert (inside["target"], inside["rootDiscovery"]) == ("a/x.py", {"method": "target-fallback"})
    assert (outside["target"], outside["instructions"][0]["text"]) == (".", "Far.")
