import pytest

from scopeatlas.parse.document import parse_document
from scopeatlas.parse.setup import hooks_in, servers_in


def parse(text, syntax):
    return parse_document(text.encode(), syntax)


def test_json_may_hold_comments_and_trailing_commas():
    document = parse('{\n// note\n"a": [\n"x//y", /* c */\n2,\n],\n}', "json")
    assert document.data == {"a": ["x//y", 2]}
    assert [document.value_line(*keys) for keys in (["a"], ["a", 1], ["a", 9], ["b"])] == [3, 5, 3, 1]


@pytest.mark.parametrize(("text", "syntax"), [('{\n"a": 1\n"b": 2}', "json"), ("a = 1\n\nb = \n", "toml")])
def test_a_malformed_config_names_its_line(text, syntax):
    document = parse(text, syntax)
    assert (document.data, document.problem.kind, document.problem.line) == (None, "syntax", 3)


@pytest.mark.parametrize(
    ("text", "syntax", "message"),
    [
        ('{"a": "b', "json", "invalid JSON: Unterminated string"),
        ("[a\n", "toml", "invalid TOML: Expected ']' at the end of a table declaration"),
        ("[private]\n[private]\n", "toml", "invalid TOML: Cannot declare"),
    ],
)
def test_a_syntax_error_is_described_without_quoting_the_file(text, syntax, message):
    assert parse(text, syntax).problem.message == message


def test_half_a_surrogate_pair_is_replaced(repo):
    made = repo({".mcp.json": '{"\\ud800": "\\udc00"}'})
    assert made.analyze().atlas.documents[".mcp.json"].data == {"?": "?"}


def test_hooks_are_found_in_groups_and_alone():
    text = """{"hooks": {
      "Stop": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "run", "args": ["a b"]}]}],
      "stop": [{"bash": "other"}, 7]}}"""
    found = [(hook.event, hook.matcher, hook.commands, hook.line) for hook in hooks_in("a", parse(text, "json"))]
    assert found == [("Stop", "Edit", ("run 'a b'",), 2), ("stop", "", ("other",), 3)]


def test_a_server_shows_the_names_of_its_variables():
    (server,) = servers_in("a", parse('\n[mcp_servers.db]\ncommand = "srv"\nenv = { DB = "x" }\n', "toml"))
    assert (server.name, server.line, server.command) == ("db", 2, ("srv",))
