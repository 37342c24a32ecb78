"""Names that code has only in quotes, and those that look made up."""

import pytest

from claim_support import CODE, drifted

ROUTER = 'export function route(user) {{\n  check(user, "{}", "in any room")\n  return user\n}}\n'


def code(string):
    return {"src/router.ts": ROUTER.format(string)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("rooms.create", "room.create", ["rooms.create"]),
        ("rooms.create", "rooms.create.any", []),
        ("rooms.create", "create", []),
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


@pytest.mark.parametrize(
    ("new", "advice"),
    [("room.create", "Write `room.create`, if"), ("permission", "Name what"), ("billing.refund", "Name what")],
)
def test_what_took_the_place_of_a_key(tmp_path, new, advice):
    made = drifted(tmp_path, code("rooms.create") | {"AGENTS.md": "It needs `rooms.create`.\n"}, code(new))
    [found] = made.diagnostics("stale-symbol")
    assert (found.suggestion[: len(advice)], list(found.edits)) == (advice, [])


def test_a_key_and_its_last_part_draw_one_warning(after_change):
    before, after = ({"src/a.ts": f'export function {one}() {{}}\non("rooms.{one}")\n'} for one in ("openRoom", "shut"))
    assert len(after_change("Send `rooms.openRoom`.", before, after)) == 1


@pytest.mark.parametrize(("server", "expected"), [("shop", ["list_members"]), ("github", [])])
def test_a_tool_of_the_repositorys_own_server(after_change, server, expected):
    before = code("list_members") | {"package.json": '{"name": "@shop/repo"}'}
    assert after_change(f"Call `mcp__{server}__list_members`.", before, code("members_list")) == expected


def test_a_placeholder_that_the_code_compared_with(after_change):
    assert after_change("Set it to `YOUR_API_KEY_HERE`.", code("YOUR_API_KEY_HERE"), code("other")) == []


@pytest.mark.parametrize(("name", "expected"), [("streamMyEvents", ["streamMyEvents -> streamAll"]), ("myCart", [])])
def test_a_name_that_looks_made_up(after_change, name, expected):
    before, after = ({"src/a.ts": CODE.replace("cartTotal", one)} for one in (name, "streamAll"))
    assert after_change(f"Call `{name}`.", before, after) == expected
