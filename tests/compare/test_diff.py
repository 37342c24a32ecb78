import pytest
from msgspec import convert
from msgspec.structs import replace

from scopeatlas.compare.diagnostics import new_and_fixed
from scopeatlas.model.diagnostic import at
from scopeatlas.model.snapshot import Snapshot, StoredDiagnostic

RULES = "- Use tabs.\n- Run the linter first.\n- Keep commits small.\n- Write tests.\n"
GUIDE = "# Guide\n\nRead [the manual](manual.md) first.\n\nKeep it short.\n\nName things well.\n"
NO_FILES = {"added": [], "removed": [], "changed": [], "renamed": []}


def diff(project, *sides):
    outcome = project.run("diff", *(sides or ["HEAD"]), "--format", "json")
    assert (outcome.code, outcome.err) == (0, "")
    return outcome.json


def turnover(result):
    return {
        (chain["agent"], chain["directory"], *chain["globs"]): (chain["files"]["gained"], chain["files"]["lost"])
        for chain in result["chains"]
    }


def glob_rule(glob, text):
    return f"---\npaths:\n  - '{glob}'\n---\n{text}\n"


def test_an_edit_gives_instructions_and_cost(repo):
    project = repo({"AGENTS.md": "Use tabs.\n\nWrite tests.\n"}).write(
        {"AGENTS.md": "Write tests.\n\nUse two spaces.\n"}
    )
    result = diff(project)
    assert result["files"] == NO_FILES | {"changed": ["AGENTS.md"]}
    assert result["instructions"] == {
        "gained": [{"path": "AGENTS.md", "line": 3, "text": "Use two spaces."}],
        "lost": [{"path": "AGENTS.md", "line": 1, "text": "Use tabs."}],
    }
    (chain,) = result["chains"]
    assert (chain["agent"], chain["directory"], chain["instructions"]) == ("codex", ".", {"gained": 1, "lost": 1})
    assert chain["bytes"] == {"before": 24, "after": 30, "change": 6}
    assert chain["tokens"] == {"before": 8, "after": 10, "change": 2}


def test_two_revisions_are_read_without_the_work_tree(repo):
    project = repo({"AGENTS.md": RULES}).write({"api/AGENTS.md": "Validate input.\n"}).commit()
    project.write({"AGENTS.md": "Uncommitted.\n"})
    forward, backward = diff(project, "HEAD~1", "HEAD"), diff(project, "HEAD", "HEAD~1")
    assert forward["files"] == NO_FILES | {"added": ["api/AGENTS.md"]}
    assert turnover(forward) == {("codex", "api"): (["api/AGENTS.md"], [])}
    assert turnover(backward) == {("codex", "api"): ([], ["api/AGENTS.md"])}
    assert project.git("status", "--porcelain") == " M AGENTS.md\n"


@pytest.mark.parametrize(
    "text",
    [
        "".join(reversed(RULES.splitlines(keepends=True))),
        RULES.replace("\n", "\r\n"),
        f"\ufeff{RULES}",
    ],
)
def test_moved_lines_and_line_endings_change_no_chain(repo, text):
    result = diff(repo({"AGENTS.md": RULES}).write({"AGENTS.md": text}))
    assert (result["chains"], result["instructions"]) == ([], {"gained": [], "lost": []})


def test_a_changed_command_in_a_code_block_counts(repo):
    result = diff(repo({"AGENTS.md": "```sh\nmake a\n```\n"}).write({"AGENTS.md": "```sh\nmake b\n```\n"}))
    assert [item["text"] for item in result["instructions"]["gained"]] == ["make b"]


def test_a_renamed_folder_is_only_a_rename(repo):
    project = repo({"AGENTS.md": RULES, "old/AGENTS.md": GUIDE, "old/a.py": ""})
    assert project.reported("broken-reference")
    project.git("mv", "old", "new")
    result = diff(project)
    assert result["files"] == NO_FILES | {"renamed": [{"from": "old/AGENTS.md", "to": "new/AGENTS.md"}]}
    assert (result["chains"], result["diagnostics"]) == ([], {"new": [], "fixed": []})


def test_a_file_that_leaves_its_folder_is_lost_there(repo):
    project = repo({"AGENTS.md": RULES, "a/AGENTS.md": GUIDE, "a/a.py": "", "b/b.py": ""})
    project.git("mv", "a/AGENTS.md", "b/AGENTS.md")
    assert turnover(diff(project)) == {("codex", "a"): ([], ["b/AGENTS.md"]), ("codex", "b"): (["b/AGENTS.md"], [])}


def test_a_file_that_was_renamed_and_edited_shows_only_the_edit(repo):
    project = repo({".claude/rules/a.md": RULES}).remove(".claude/rules/a.md")
    result = diff(project.write({".claude/rules/b.md": f"{RULES}- Be kind.\n"}))
    assert result["files"]["renamed"] == [{"from": ".claude/rules/a.md", "to": ".claude/rules/b.md"}]
    assert result["instructions"] == {
        "gained": [{"path": ".claude/rules/b.md", "line": 5, "text": "Be kind."}],
        "lost": [],
    }
    assert turnover(result) == {("claude", "."): ([], [])}


def test_an_unrelated_file_is_no_rename(repo):
    project = repo({"a/AGENTS.md": RULES}).remove("a/AGENTS.md").write({"b/AGENTS.md": "Something else.\n"})
    assert diff(project)["files"] == NO_FILES | {"added": ["b/AGENTS.md"], "removed": ["a/AGENTS.md"]}


def test_copies_are_paired_by_their_folders(repo):
    project = repo({"x/a/AGENTS.md": RULES, "y/b/AGENTS.md": RULES}).remove("x/a/AGENTS.md", "y/b/AGENTS.md")
    renamed = diff(project.write({"p/b/AGENTS.md": RULES, "q/a/AGENTS.md": RULES}))["files"]["renamed"]
    assert {item["from"]: item["to"] for item in renamed} == {
        "x/a/AGENTS.md": "q/a/AGENTS.md",
        "y/b/AGENTS.md": "p/b/AGENTS.md",
    }


def test_text_that_moves_to_an_import_is_neither_gained_nor_lost(repo):
    project = repo({"CLAUDE.md": f"@more.md\n\n{GUIDE}", "more.md": RULES})
    result = diff(project.write({"CLAUDE.md": "@more.md\n", "more.md": f"{RULES}\n{GUIDE}"}))
    assert (result["instructions"], result["chains"]) == ({"gained": [], "lost": []}, [])
    assert result["diagnostics"] == {"new": [], "fixed": []}


def test_text_pushed_past_the_cut_is_lost_to_the_agent(repo):
    filler = "".join(f"- Filler {number} {'x' * 1000}\n" for number in range(40))
    (chain,) = diff(repo({"AGENTS.md": f"- Last.\n{filler}"}).write({"AGENTS.md": f"{filler}- Last.\n"}))["chains"]
    assert chain["instructions"]["lost"] == 1


def test_a_glob_rule_changes_only_the_paths_that_it_matches(repo):
    project = repo(
        {"CLAUDE.md": RULES, ".claude/rules/ts.md": glob_rule("**/*.ts", "Be strict."), "a.ts": "", "b.py": ""}
    )
    project.write({".claude/rules/new.md": glob_rule("**/*.ts", "Avoid any.")}).commit()
    assert turnover(diff(project, "HEAD~1")) == {("claude", ".", "**/*.ts"): ([".claude/rules/new.md"], [])}
    assert turnover(diff(project, "HEAD", "HEAD~1")) == {("claude", ".", "**/*.ts"): ([], [".claude/rules/new.md"])}


def test_a_rule_whose_globs_changed_moves_between_paths(repo):
    rule = ".claude/rules/style.md"
    project = repo({"CLAUDE.md": RULES, rule: glob_rule("*.ts", "Be strict."), "a.ts": "", "b.py": ""})
    assert turnover(diff(project.write({rule: glob_rule("*.py", "Be strict.")}))) == {
        ("claude", ".", "*.py"): ([rule], []),
        ("claude", ".", "*.ts"): ([], [rule]),
    }


def test_new_source_files_change_no_chain(repo):
    project = repo({"CLAUDE.md": RULES, ".claude/rules/ts.md": glob_rule("**/*.ts", "Be strict."), "src/a/a.ts": ""})
    assert diff(project.write({"src/0.ts": "", "lib/b.py": ""}))["chains"] == []


def test_a_skill_is_listed_and_not_loaded(repo):
    skill = ".claude/skills/ship/SKILL.md"
    project = repo({"CLAUDE.md": RULES}).write({skill: "---\nname: ship\ndescription: Ship it\n---\nTag it.\n"})
    (chain,) = diff(project)["chains"]
    assert (chain["listed"]["gained"], chain["bytes"]["change"]) == ([skill], 0)
    assert chain["listed"]["bytes"]["after"] > 0


def test_a_new_agent_and_a_first_context_are_named(repo):
    out = repo({"a.py": ""}).write({"GEMINI.md": RULES}).run("diff", "HEAD").out
    assert "No agent context was found in HEAD." in out
    assert "Gemini CLI  Now in use." in out


def test_diagnostics_are_new_or_fixed(repo):
    project = repo({"AGENTS.md": "[a](a.md)\n\n[b](b.md)\n"}).write({"AGENTS.md": "[c](c.md)\n\nHi.\n\n[b](b.md)\n"})
    found = diff(project)["diagnostics"]
    assert [(item["code"], "c.md" in item["message"]) for item in found["new"]] == [("broken-reference", True)]
    assert [(item["code"], "a.md" in item["message"]) for item in found["fixed"]] == [("broken-reference", True)]


def test_of_two_alike_faults_the_one_in_the_new_sentence_is_new(repo):
    def scan(text, *lines):
        alike = [StoredDiagnostic(f"d{n}", "rule", "error", "", (at("AGENTS.md", n),), "subject") for n in lines]
        return replace(convert(repo({"AGENTS.md": text}).analyze().snapshot, Snapshot), diagnostics=tuple(alike))

    new, fixed = new_and_fixed(scan("Old.\n", 1), scan("New.\n\nOld.\n", 1, 3), {})
    assert ([str(item.sources[0]) for item in new], fixed) == (["AGENTS.md:1"], ())


def test_a_diagnostic_that_became_more_severe_is_new_and_not_fixed(repo):
    project = repo({"AGENTS.md": GUIDE, "scopeatlas.toml": '[rules]\nbroken-reference = "info"\n'})
    found = diff(project.remove("scopeatlas.toml"))["diagnostics"]
    assert ([item["severity"] for item in found["new"]], found["fixed"]) == (["error"], [])


def test_check_since_passes_a_renamed_fault_and_fails_a_new_one(repo):
    project = repo({"old/AGENTS.md": GUIDE})
    project.git("mv", "old", "new")
    assert (project.run("check").code, project.run("check", "--since", "HEAD").code) == (1, 0)
    assert project.write({"AGENTS.md": "[x](x.md)\n"}).run("check", "--since", "HEAD").code == 1


def test_check_since_reads_an_excluded_target_on_both_sides(repo):
    project = repo({"AGENTS.md": RULES, "fixtures/AGENTS.md": GUIDE})
    assert [project.run("check", "fixtures", *flags).code for flags in ((), ("--since", "HEAD"))] == [1, 0]


def test_a_vault_is_compared_from_its_first_commit_and_its_notes_can_move(repo):
    project = repo({"AGENTS.md": RULES}).write({"kb/Home.md": "[[Plan]]\n", "kb/Plan.md": "See [[Nowhere]].\n"})
    assert diff(project, "HEAD", "--vault", "kb")["files"]["added"] == ["kb/Home.md", "kb/Plan.md"]
    project.commit().remove("kb/Plan.md").write({"kb/done/Plan.md": "Done. See [[Nowhere]].\n"})
    result = diff(project, "HEAD", "--vault", "kb")
    assert result["files"]["renamed"] == [{"from": "kb/Plan.md", "to": "kb/done/Plan.md"}]
    assert result["diagnostics"] == {"new": [], "fixed": []}


def test_terminal_shows_the_words_that_differ_and_says_a_shared_change_once(repo):
    project = repo({"AGENTS.md": "Install with npm before you start.\n", "a/AGENTS.md": RULES})
    assert project.run("diff", "HEAD").out.endswith("\nNothing changed for agents.\n")
    out = project.write({"AGENTS.md": "Install with pnpm before you start.\n"}).run("diff", "HEAD").out
    assert "Install with [-npm-] {+pnpm+} before you start." in out
    assert "the same at `a/`" in out


def test_a_lost_instruction_is_paired_with_its_closest_rewording(repo):
    project = repo({"AGENTS.md": "- Run the unit tests daily.\n"})
    out = (
        project.write({"AGENTS.md": "- Run the slow tests nightly.\n- Run the unit tests hourly.\n"})
        .run("diff", "HEAD")
        .out
    )
    assert "1  Run the slow tests nightly.\n" in out
    assert "2  Run the unit tests [-daily.-] {+hourly.+}\n" in out


def test_long_lists_are_cut_and_counted(repo):
    project = repo({"AGENTS.md": RULES}).write({"AGENTS.md": RULES + "".join(f"- Item {n}\n" for n in range(30))})
    assert "and 18 more edits" in project.run("diff", "HEAD").out


def test_repository_text_stays_text(repo):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    project = repo({"AGENTS.md": f"Use {token} here.\n"})
    project.write({"AGENTS.md": "Ask @someone about \\<img src=x> and a|b \x1b[2J ##[error]now\n"})
    terminal, markdown = (project.run("diff", "HEAD", "--format", name).out for name in ("terminal", "markdown"))
    assert "Ask \\@someone about \\<img src=x\\> and a\\|b" in markdown
    for out in (terminal, markdown):
        assert not any(danger in out for danger in (token, "\x1b", "##["))


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("v9", "unknown revision 'v9'"),
        ("", "unknown revision ''"),
        ("gone/report.html", "the report 'gone/report.html' does not exist"),
        ("HEAD..main", "name each side of a range by itself"),
        ("docs", "'docs' is a folder"),
        ("AGENTS.md", "'AGENTS.md' is not a report"),
    ],
)
def test_a_bad_side_is_named(repo, side, message):
    outcome = repo({"AGENTS.md": RULES, "docs/a.md": ""}).run("diff", side)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_a_revision_wins_over_a_file_of_its_name(repo):
    assert diff(repo({"AGENTS.md": RULES, "main": "#!/bin/sh\n"}), "main")["files"] == NO_FILES


def test_bad_settings_in_a_revision_name_that_revision(repo):
    project = repo({"AGENTS.md": RULES, "scopeatlas.toml": "nonsense = 1\n"}).remove("scopeatlas.toml")
    assert "in revision 'HEAD': " in project.run("diff", "HEAD").err


def test_a_shallow_clone_is_told_to_fetch(repo, tmp_path):
    project = repo({"AGENTS.md": RULES}).commit()
    project.git("clone", "-q", "--depth=1", project.path.as_uri(), tmp_path / "shallow")
    for command in (("diff", "HEAD~1"), ("build", "--history", "3")):
        outcome = project.run(*command, "--root", tmp_path / "shallow")
        assert (outcome.code, "fetch-depth: 0" in outcome.err) == (2, True)
