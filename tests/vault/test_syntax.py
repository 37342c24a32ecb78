import pytest

from scopeatlas.parse.document import parse_document
from scopeatlas.vault.comments import HIDDEN, masked_lines
from scopeatlas.vault.syntax import scan


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("[[ A # B | c ]]", ("A", "B", "c", False)),
        ("![[A#B#C|100]]", ("A", "B#C", "100", True)),
        ("| x |\n|---|\n| [[A\\|b]] |", ("A", "", "b", False)),
        ("[[#`f()`|`f`]]", ("", "`f()`", "`f`", False)),
        ("`[[` then [[A]]", ("A", "", "", False)),
        ("[[A]](2020)", ("A", "", "", False)),
        ("Pay $5 for [[A]] or $6.", ("A", "", "", False)),
        ("[b](My%20A.md#C%20d)", ("My A.md", "C d", "b", False)),
        ("[b](<My A>)", ("My A", "", "b", False)),
        ("[b][r]\n\n[r]: A.md", ("A.md", "", "b", False)),
    ],
)
def test_splits_a_link(text, parts):
    assert [(link.name, link.fragment, link.label, link.is_embed) for link in scan(text).links] == [parts]


@pytest.mark.parametrize(
    "text",
    [
        "`[[A]]`",
        "```sh\n[[ -d A ]]\n```",
        "- item\n\n  ~~~\n  [[A]]\n  ~~~",
        "    [[A]]",
        "\\[\\[A]] \\[[A]]",
        "$[[a]]$",
        "<!-- [[A]] -->",
        "[[A\nB]] [[]]",
        "[[1]](https://example.com) [a](obsidian://open) <a@example.com> [a](tel:5551234)",
    ],
)
def test_is_not_a_link(text):
    assert not scan(text).links


def test_lines_hold_after_accents_and_comments():
    links = scan("\xe9\xe9\xe9\n%% [[A]]\n%%[[B]]\n\n[[C]]").links
    assert [(link.line, link.in_comment) for link in links] == [(2, True), (3, False), (5, False)]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a %%x%% b %%%% c", "a  b  c"),
        ("a\n%%\nx\n\ny\n%%\nb", "a\n\n\n\n\n\nb"),
        ("a %% never closed\nx", "a \n"),
        ("`%%` a %%x%%", "`%%` a "),
        ("```mermaid\n%% a\n```\nb", "```mermaid\n%% a\n```\nb"),
        ("%%\n```\n%% x\n```\n%%a", "\n\n\n\na"),
        ("%% it`s x %% `a` %%y%%", " `a` "),
        ("<div>\n%%x%%\n</div>", "<div>\n\n</div>"),
        ("a\n\n\t%% x %% b", "a\n\n\t b"),
        ("a\n\n\t%% x\n\ny %% b", "a\n\n\t\n\n"),
        ("a\n\n    %% code\n\n%% x %%", "a\n\n    \n\n"),
        ("---\na: b %% x %%\n%% y %%\n---\nc", "---\na: b \n\n---\nc"),
        ("---\na: %% x\n---\ny %% b", "---\na: \n---\n b"),
        ("\\%%a", "\\%%a"),
    ],
)
def test_comments_leave_only_their_line_breaks(text, kept):
    assert "\n".join(masked_lines(parse_document(text.encode(), "markdown"))).replace(HIDDEN, "") == kept
