def test_every_file_from_the_root_to_the_target(ask):
    files = {"AGENTS.md": "Use pnpm.\n", "a/AGENTS.md": "", "a/b/AGENTS.md": "Be brief.\n", "c/AGENTS.md": None}
    answer = ask("agents-md", files, "a/b/x.py")
    assert (answer.loads, answer.bytes) == (["AGENTS.md", "a/AGENTS.md", "a/b/AGENTS.md"], 20)


def test_a_symlink_keeps_the_name_that_the_agent_opens(ask):
    answer = ask("agents-md", {"CLAUDE.md": "Use pnpm.\n"}, symlinks={"AGENTS.md": "CLAUDE.md"})
    assert (answer.loads, answer.bytes) == (["AGENTS.md"], 10)


def test_a_byte_order_mark_and_crlf_are_counted(ask):
    assert ask("agents-md", {"AGENTS.md": "\ufeff# Rules\r\n\r\nUse pnpm.\r\n"}).bytes == 25


def test_sizes_are_those_before_redaction(ask):
    assert ask("agents-md", {"AGENTS.md": "TOKEN=x\n"}).bytes == 8


def test_a_symlink_that_leads_nowhere_is_explained(ask):
    answer = ask("agents-md", {}, symlinks={"AGENTS.md": "../AGENTS.md"})
    assert answer.loads == []
    assert "inside the repository" in answer.reasons["AGENTS.md"]
