import pytest

from scopeatlas.parse import library
from scopeatlas.repo import cache
from scopeatlas.repo.git import Git
from scopeatlas.repo.history import History


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCOPEATLAS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_cold_warm_corrupt_or_unwritable_cache_gives_the_same_result(repo, folder, monkeypatch):
    made = repo({"AGENTS.md": "See [a](gone.md) and `src/b.py`.\n\nTOKEN=CANARY\n"}, removed={"src/b.py": "x"})

    def check():
        return made.run("check", "--format", "json")

    cold = check()
    entries = {entry: entry.read_bytes() for entry in folder.iterdir()}
    assert entries
    assert not any(b"CANARY" in content for content in entries.values())
    assert check() == cold
    for damage in (lambda content: content[:-9], lambda content: content.replace(b"gone", b"lost"), lambda _: b""):
        for entry, content in entries.items():
            entry.write_bytes(damage(content))
        assert check() == cold
    # No user, root included, can make a folder inside a file.
    monkeypatch.setenv("SCOPEATLAS_CACHE", str(next(iter(entries)) / "below"))
    assert check() == cold


def test_an_edit_is_seen_through_a_warm_cache(repo, folder):
    made = repo({"AGENTS.md": "[a](a.md)", "a.md": ""})
    assert made.reported("broken-reference") == []
    assert len(made.write({"AGENTS.md": "[a](b.md)"}).reported("broken-reference")) == 1


def test_a_new_remote_is_seen_through_a_warm_cache(repo, folder):
    made = repo({"AGENTS.md": "See https://host.test/a/b/blob/main/src/b.py.\n"}, removed={"src/b.py": "x"})
    for _ in range(2):
        assert "stale-address" not in str(made.run("check"))
    made.git("remote", "add", "origin", "https://host.test/a/b.git")
    assert "stale-address" in str(made.run("check"))


def test_an_answer_that_git_failed_to_give_is_not_kept(repo, folder):
    git = Git(repo({}).path)
    assert History(git).remember("question", str, lambda: git.attempt("cat-file", "-p", "nope") or "none") == "none"
    assert History(git).remember("question", str, lambda: "first") == "first"
    assert History(git).remember("question", str, lambda: "second") == "first"


def test_old_entries_go_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 2)
    folder.mkdir()
    (folder / "notes.txt").touch()
    for key in "abcd":
        cache.store(key, key)
    assert len(list(folder.iterdir())) == 3
    assert (folder / "notes.txt").exists()


def merge(made):
    made.git("checkout", "-q", "-b", "side", "HEAD^")
    made.write({"side.py": "a"}).commit("Side", "2025-01-01T00:00:00Z")
    made.git("checkout", "-q", "-")
    made.git("merge", "--no-edit", "side")


def amend(made):
    made.write({"b.py": "again"}).git("add", ".")
    made.git("commit", "--amend", "--no-edit")


def amend_and_prune(made):
    amend(made)
    made.git("reflog", "expire", "--expire=now", "--all")
    made.git("gc", "--prune=now")


@pytest.mark.parametrize(
    ("change", "revision"),
    [
        (merge, "HEAD"),
        (merge, "side"),
        (amend, "HEAD"),
        (amend_and_prune, "HEAD"),
        (lambda made: made.git("reset", "--hard", "HEAD^"), "HEAD"),
        (lambda made: None, "HEAD^"),
    ],
)
def test_a_stored_log_serves_another_line_of_history(repo, folder, monkeypatch, change, revision):
    made = repo({"a.py": "a"}, removed={"b.py": "b"})
    assert History(Git(made.path)).log.deleted.keys() == {"b.py"}
    change(made)
    walks, attempt = [], Git.attempt
    monkeypatch.setattr(Git, "attempt", lambda git, *words: walks.append(words) or attempt(git, *words))
    warm = History(Git(made.path), revision).log
    assert all("--ignore-missing" in words for words in walks if "--name-status" in words)
    monkeypatch.setenv("SCOPEATLAS_CACHE", "")
    assert warm == History(Git(made.path), revision).log


def test_a_revision_uses_the_documents_of_the_work_tree_and_stores_none(repo, folder, monkeypatch):
    made = repo({"AGENTS.md": "Be brief.\n", "api/AGENTS.md": "An old CANARY.\n"})
    made.write({"api/AGENTS.md": "Be exact.\n"}).commit()
    assert made.analyze().diagnostics == ()
    parsed, parse = [], library.parse_document
    monkeypatch.setattr(library, "parse_document", lambda raw, syntax: parsed.append(raw) or parse(raw, syntax))
    assert made.analyze(revision="HEAD^").diagnostics == ()
    assert parsed == [b"An old CANARY.\n"]
    assert not any(b"CANARY" in entry.read_bytes() for entry in folder.iterdir())
