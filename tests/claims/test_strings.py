"""Names that code has only in quotes, and those that look made up."""

import pytest

from claim_support import CODE

ROUTER = 'export function route(user) {{\n  check(user, "{}", "in any room")\n  return user\n}}\n'


def code(string):
    return {"src/router.ts": ROUTER.format(string)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("rooms.create", "room.create", ["rooms.create -> room.create"]),
        ("rooms.create", "rooms.create.any", []),
        ("go.mod", "go.work", []),
        ("deno.jsonc", "other", []),
        ("cart.swift", "other", []),
    ],
)
def test_a_key_with_dots(after_change, old, new, expected):
    assert after_change(f"It needs `{old}`.", code(old), code(new)) == expected


def test_a_member_that_was_in_no_quotes_is_no_key(after_change):
    assert after_change("It needs `window.location`.", {"src/a.ts": "go(window.location)\n"}, {"src/a.ts": CODE}) == []


def test_a_key_that_lives_on_in_settings(after_change):
    after = code("other") | {"app.properties": "rooms.create=true\n"}
    assert after_change("It needs `rooms.create`.", code("rooms.create"), after) == []


@pytest.mark.parametrize(("tool", "expected"), [("list_members", ["list_members -> members_list"]), ("get_issue", [])])
def test_a_tool_of_the_repositorys_own_server(after_change, tool, expected):
    assert after_change(f"Call `mcp__shop__{tool}`.", code("list_members"), code("members_list")) == expected


@pytest.mark.parametrize(("name", "expected"), [("streamMyEvents", ["streamMyEvents -> streamAll"]), ("myCart", [])])
def test_a_name_that_looks_made_up(after_change, name, expected):
    before, after = ({"src/a.ts": CODE.replace("cartTotal", one)} for one in (name, "streamAll"))
    assert after_change(f"Call `{name}`.", before, after) == expected
