import pytest

MARKED = "/** @deprecated Use getUser. */\nexport function fetchUser() {}\n"


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.ts", "/**\r\n * Loads.\r\n * @deprecated\r\n */\r\nexport const fetchUser = 1;\r\n", 3),
        ("a.py", '@deprecated(\n    "Use get_user",\n)\nasync def fetchUser(): ...\n', 1),
        ("a.py", 'def fetchUser():\n    """Loads.\n\n    .. deprecated:: 2\n    """\n', 4),
        ("a.go", "// Deprecated: use GetUser.\nfunc (s *Store) fetchUser() {}\n", 1),
        ("a.rs", '#[deprecated(since = "2")]\n#[inline]\npub(crate) fn fetchUser() {}\n', 1),
        ("A.java", "class A {\n  @Deprecated\n  public static List<User> fetchUser() {}\n}\n", 2),
    ],
)
def test_each_kind_of_marker(repo, path, text, line):
    [found] = repo({path: text, "AGENTS.md": "Use `fetchUser()`."}).diagnostics("deprecated-symbol")
    assert found.evidence == (f"The marker is at `{path}:{line}`.",)


@pytest.mark.parametrize(
    "files",
    [
        {"a.ts": MARKED, "AGENTS.md": "Never use `fetchUser`."},
        {"a.ts": MARKED, "AGENTS.md": "# Upgrading\n\nSearch for `fetchUser`."},
        {"a.ts": MARKED, "b.ts": "export function fetchUser() {}"},
        {"a.ts": MARKED + "export function fetchUser(id: string) {}"},
        {"a.ts": "/** @deprecated */\nexport function other() {}\nexport function fetchUser() {}"},
        {"a.test.ts": MARKED},
    ],
)
def test_nothing_to_report(repo, files):
    assert repo({"AGENTS.md": "Use `fetchUser`."} | files).reported("deprecated-symbol") == []
