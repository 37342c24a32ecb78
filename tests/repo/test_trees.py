import os
import shutil

import pytest

from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.repo.root import find_root, open_tree
from scopeatlas.repo.tree import UnreadableError
from scopeatlas.repo.worktree import SITE_MARKER


def tree_at(path, **options):
    return open_tree(find_root(path, path), **options)


@pytest.fixture(params=["work tree", "plain folder", "revision"])
def view(request):
    def opened(made, folder="."):
        if request.param == "plain folder":
            shutil.rmtree(made.path / ".git")
        return tree_at(made.path / folder, revision="HEAD" if request.param == "revision" else None)

    return opened


def test_every_view_lists_and_reads_the_same(repo, view):
    files = {
        ".gitignore": "*.log\nout/\n!keep.log\n",
        "a/é b.md": "Text.",
        "a/keep.log": "",
        "a/x.log": "",
        "out/y": "",
    }
    tree = view(repo(files | {f"site/{SITE_MARKER}": "", "site/AGENTS.md": ""}))
    assert list(tree.files) == [".gitignore", "a/keep.log", "a/é b.md"]
    assert tree.read("a/é b.md") == b"Text."
    assert (tree.exists("a/x.log"), tree.is_ignored("a/x.log"), tree.is_ignored("out/new")) == (False, True, True)
    assert (tree.exists("A/keep.log"), tree.in_other_case("A/keep.log")) == (False, "a/keep.log")


def test_symlinks_are_followed_only_inside_the_root(repo, view, tmp_path):
    (tmp_path / "outside.md").write_text("Private.")
    outside = {"up": "../outside.md", "absolute": str(tmp_path / "outside.md"), "loop": "loop", "via": "here/../x"}
    tree = view(repo({"a/b.md": "Text."}, symlinks={"c": "a", "here": ".", "git": ".git/config"} | outside))
    assert tree.locate("here/c/b.md") == ("file", "a/b.md")
    assert {tree.locate(name)[0] for name in outside} == {"outside"}
    assert list(tree.walk("c")) == ["c/b.md"]
    for name in (*outside, "git"):
        with pytest.raises(UnreadableError):
            tree.read(name)


def test_a_subfolder_is_scanned_as_the_whole_repository(repo, view):
    tree = view(repo({"top.md": "", "sub/a/b.md": "Text."}, symlinks={"sub/up": "../top.md"}), "sub")
    assert (list(tree.files), tree.read("a/b.md"), tree.exists("up")) == (["a/b.md", "up"], b"Text.", False)


def test_a_subfolder_keeps_the_ignore_rules_above_it(repo):
    made = repo({".gitignore": "*.log", "sub/a.md": "", "sub/a.log": ""})
    assert tree_at(made.path / "sub").files == ["a.md"]


def test_the_work_tree_has_new_files_and_a_revision_the_committed_ones(repo):
    made = repo({"old.md": ""}).remove("old.md").write({"new.md": ""})
    assert (tree_at(made.path).files, tree_at(made.path, revision="main").files) == (["new.md"], ["old.md"])


def test_ignored_files_come_only_on_request(repo):
    made = repo({".gitignore": "*.md", "a.md": ""})
    assert tree_at(made.path, include_ignored=True).files == [".gitignore", "a.md"]


def test_a_nested_checkout_is_not_entered(repo, view):
    made = repo({"a.md": ""})
    shutil.move(repo({"AGENTS.md": "Inner."}).path, made.path / "sub")
    tree = view(made.commit())
    assert (tree.checkouts, tree.is_file("sub/AGENTS.md")) == (["sub"], False)


@pytest.mark.parametrize("include_ignored", [False, True])
def test_a_name_that_is_not_utf8_is_left_out_and_counted(repo, include_ignored):
    tree = tree_at(repo({os.fsdecode(b"caf\xe9.md"): "", "a.md": ""}).path, include_ignored=include_ignored)
    assert (tree.files, tree.notes) == (["a.md"], ["Left out 1 file whose name is not UTF-8."])


def test_a_walk_that_is_cut_says_so(repo, monkeypatch):
    monkeypatch.setattr("scopeatlas.repo.tree.MAX_WALKED_FOLDERS", 2)
    tree = tree_at(repo({"a/1/x": "", "a/2/x": ""}).path)
    assert (list(tree.walk("a")), tree.notes) == (["a/1/x"], ["Only 2 folders below `a` were searched."])


def test_the_root_is_the_nearest_checkout_and_its_name_the_remote(repo):
    made = repo({"a/b.md": ""})
    made.git("remote", "add", "origin", "https://me:word@example.invalid/team/app.git")
    root = find_root(made.path / "a/b.md")
    assert (root.path, root.method, open_tree(root).name) == (made.path, "git-directory", "team/app")


@pytest.mark.parametrize("revision", ["nope", "--output=x"])
def test_an_unknown_revision_is_refused(repo, revision):
    with pytest.raises(ScopeatlasError, match="unknown revision"):
        tree_at(repo({}).path, revision=revision)
