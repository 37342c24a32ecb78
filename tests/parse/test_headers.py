import pytest

from scopeatlas.parse.document import parse_document


def header(lines, syntax="markdown"):
    return parse_document(f"---\n{lines}\n---\nText.\n".encode(), syntax).frontmatter


def test_frontmatter_gives_json_values_and_their_lines():
    found = header("name: a\nsince: 2026-01-01\nbase: &base [1]\nalso: *base")
    assert found.data == {"name": "a", "since": "2026-01-01", "base": [1], "also": [1]}
    assert (found.key_lines["since"], found.end_line, found.error) == (3, 6, None)


def test_top_level_values_get_one_repair():
    found = header("description: Use when: asked\npaths: **/*.ts")
    assert found.data == {"description": "Use when: asked", "paths": "**/*.ts"}
    assert (found.repaired, found.error.line) == (True, 2)


@pytest.mark.parametrize(
    "lines", ["paths:\n  - **/*.ts", "- a", "a:\n\tb: c", "a:\n - !!python/object/apply:os.getcwd []", "a:\n - !!int x"]
)
def test_broken_yaml_is_a_problem_and_gives_no_data(lines):
    found = header(lines)
    assert (found.data, found.repaired, found.error.kind) == ({}, False, "syntax")


@pytest.mark.parametrize("text", ["\n---\na: b\n---\n", "---\na: b\n", "----\na: b\n----\n"])
def test_frontmatter_starts_on_line_one_and_is_closed(text):
    assert parse_document(text.encode(), "markdown").frontmatter is None


def test_redaction_does_not_break_valid_yaml():
    found = header("token: abc def\nname: a")
    assert (found.data, found.error) == ({"token": "[REDACTED]", "name": "a"}, None)


@pytest.mark.parametrize(
    ("lines", "data"),
    [
        ("globs: **/*.ts, **/*.tsx", {"globs": "**/*.ts, **/*.tsx"}),
        ('globs: "a/**,b/**"', {"globs": "a/**,b/**"}),
        ("globs:\n  - a\n  - 'b' # note", {"globs": ["a", "b"]}),
        ("globs:\n- a", {"globs": ""}),
        ('globs: ["a", "b"]', {"globs": '["a", "b"]'}),
        ("alwaysApply: true # note", {"alwaysApply": True}),
        ('alwaysApply: "true"', {"alwaysApply": "true"}),
        ("alwaysApply: True", {"alwaysApply": "True"}),
        ("description: >\n  Text", {"description": ">"}),
        ("description: a: b # c", {"description": "a: b # c"}),
        ("description: a --- b\nalwaysApply: true", {"description": "a"}),
    ],
)
def test_a_cursor_header_is_not_yaml(lines, data):
    assert header(lines, "mdc").data == data
