import pytest

from scopeatlas.model.errors import ScopeatlasError


def test_the_own_file_wins_over_pyproject(repo):
    made = repo({"pyproject.toml": "[tool.scopeatlas]\nmax-tokens = 1\n"})
    assert made.analyze().atlas.settings.max_tokens == 1
    assert made.write({"scopeatlas.toml": "\ufeffmax-tokens = 2\r\n"}).analyze().atlas.settings.max_tokens == 2


def test_a_broken_pyproject_without_our_table_is_not_our_business(repo):
    assert repo({"pyproject.toml": "[project"}).analyze().atlas.settings.max_tokens is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_token = 1", "nearest valid name is 'max-tokens'"),
        ('fail-on = "warn"', "nearest valid name is 'warning'"),
        ('max-tokens = "many"', "max-tokens"),
        ('theme = "x"', "unknown setting 'theme'"),
        ('[vault]\npaths = ["../a"]', "outside the repository"),
        ("title = \n", "invalid TOML: .*line 1"),
        ('title =\xa0"a"', "no-break space"),
        ("\r\ntitle = “a”", "left double quotation mark"),
        ('title = "a"\r', "CR alone"),
        ('title = "é"'.encode("cp1252"), "not UTF-8"),
        ("title = 1".encode("utf-16"), "not UTF-8"),
        pytest.param("a." * 100 + "b = 1", "levels deep", id="dotted"),
    ],
)
def test_a_wrong_setting_is_named(repo, text, message):
    with pytest.raises(ScopeatlasError, match=rf"^scopeatlas\.toml: .*{message}"):
        repo({"scopeatlas.toml": text}).analyze()


def test_settings_are_not_read_through_a_symlink_that_leaves_the_root(repo, tmp_path):
    (tmp_path / "outside.toml").write_text("max-tokens = 1")
    with pytest.raises(ScopeatlasError, match="leaves the repository"):
        repo({}, symlinks={"scopeatlas.toml": "../outside.toml"}).analyze()
