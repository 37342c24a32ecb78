import subprocess
import sys

import pytest

from claim_support import drifted
from scopeatlas.claims.symbols import lost_names
from scopeatlas.parse import library
from scopeatlas.repo import cache
from scopeatlas.repo.git import Git
from scopeatlas.repo.history import History
from scopeatlas.repo.sign_index import SignIndex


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


def searches_of_history(made, monkeypatch):
    """What `check` finds, and how often it had to compare old commits."""
    searches, search = [], lost_names.past_versions
    with monkeypatch.context() as patch:
        patch.setattr(lost_names, "past_versions", lambda *asked: searches.append(asked) or search(*asked))
        analysis = made.analyze()
        return [one.code for one in analysis.diagnostics], analysis.atlas.history.gaps, len(searches)


def test_an_answer_without_an_old_content_is_kept_until_the_clone_gains_it(tmp_path, folder, monkeypatch):
    code = "def cart_total(order): return order.sum\n"
    made = drifted(tmp_path / "repo", {"AGENTS.md": "Use `cart_total`.\n", "cart.py": code}, {"cart.py": "other = 1\n"})
    blob = made.git("rev-parse", "HEAD^:cart.py").strip()
    stored = made.path / ".git/objects" / blob[:2] / blob[2:]
    stored.rename(tmp_path / "aside")
    assert [searches_of_history(made, monkeypatch) for _ in range(2)] == [
        ([], {"cart.py"}, 1),
        ([], {"cart.py"}, 0),
    ]
    (tmp_path / "aside").rename(stored)
    assert searches_of_history(made, monkeypatch) == (["stale-symbol"], set(), 1)


def test_a_manifest_that_the_clone_gains_is_read_for_every_command(tmp_path, folder):
    before = {"AGENTS.md": "Run `pnpm fill-db` and `pnpm seed-db`.\n"}
    before["package.json"] = '{"scripts": {"fill-db": "a", "seed-db": "b"}}'
    made = drifted(tmp_path / "repo", before, {"package.json": '{"scripts": {}}'})
    blob = made.git("rev-parse", "HEAD^:package.json").strip()
    stored = made.path / ".git/objects" / blob[:2] / blob[2:]
    stored.rename(tmp_path / "aside")
    assert not any("was removed" in one.message for one in made.diagnostics("stale-command"))
    (tmp_path / "aside").rename(stored)
    assert sum("was removed" in one.message for one in made.diagnostics("stale-command")) == 2


def test_the_processes_of_one_scan_keep_each_others_signs_and_a_later_scan_does_not(repo, folder):
    made, searched = repo({"cart.py": "one two three\n"}), []

    def search(signs):
        searched.extend(signs)
        return lambda content: [sign for sign in signs if sign.encode() in content]

    def scan(*askings):
        searched.clear()
        tree = made.analyze().atlas.tree
        indexes = [SignIndex(tree, "test", ["cart.py"], search) for _ in askings]
        found = [sign in index.holding([sign])["cart.py"] for index, sign in zip(indexes, askings, strict=True)]
        for save in tree.savers:
            save()
        assert all(found)
        return list(searched)

    assert [scan("one", "two"), scan("one", "two"), scan("three"), scan("one")] == [
        ["one", "two"],
        [],
        ["three"],
        ["one"],
    ]


def test_a_later_process_asks_no_old_manifest_and_compares_no_old_source(tmp_path, folder):
    before = {"AGENTS.md": "Run `make seed`, and call `cart_total`.\n", "Makefile": "seed:\n\tfill\n"}
    code = "def {}(order): return order.sum\n"
    after = {"Makefile": "all:\n\tbuild\n", "cart.py": code.format("order_sum")}
    made = drifted(tmp_path / "repo", before | {"cart.py": code.format("cart_total")}, after)
    scan = "import scopeatlas; print([one.message for one in scopeatlas.analyze('.').diagnostics])"
    disarm = (
        "from scopeatlas.claims import history; from scopeatlas.claims.commands import calls, verdicts;"
        "history.Past._compared = calls.answer_to = None;"
    )
    cold, warm = (subprocess.check_output([sys.executable, "-c", one], cwd=made.path) for one in (scan, disarm + scan))
    assert b"renamed to `order_sum`" in cold
    assert b"no target `seed`; it was removed" in cold
    assert warm == cold
