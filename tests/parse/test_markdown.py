import pytest

from scopeatlas.parse.document import parse_document


def parse(text):
    return parse_document(text.encode(), "markdown")


def blocks(text):
    return [(block.kind, block.text, block.start_line, block.end_line) for block in parse(text).blocks]


def test_each_paragraph_is_one_instruction():
    text = "Né\ntwo.\n\n- Parent\n  - Child\n\n  More\n\n> Quote\n> - Item\n\n| A | B |\n|---|---|\n| c | d |\n"
    assert blocks(text) == [
        ("paragraph", "Né two.", 1, 2),
        ("list-item", "Parent", 4, 4),
        ("list-item", "Child", 5, 5),
        ("list-item", "More", 7, 7),
        ("blockquote", "Quote", 9, 9),
        ("blockquote", "Item", 10, 10),
        ("table-row", "A | B", 12, 12),
        ("table-row", "c | d", 14, 14),
    ]


@pytest.mark.parametrize(
    "text", ["# Title", "```\na\n```", "    a", "<div>\na\n</div>", "[a]: b", "***", "<b></b>", "---\na: b\n---"]
)
def test_what_is_no_instruction(text):
    assert blocks(text) == []


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Run `a  b` **now**", "Run a b now"),
        ("[label](x) ![alt](y)", "label alt"),
        ("a  \nb <i>c</i>", "a b c"),
        ("&lt; \\* &#65;", "< * A"),
        ("- [ ] task ~~old~~", "[ ] task ~~old~~"),
    ],
)
def test_text_is_plain(text, plain):
    assert [block.text for block in parse(text).blocks] == [plain]


def test_sections_come_from_top_level_headings():
    document = parse("# A\n\n### B\n\none\n\n> # Quoted\n\ntwo\n\n## C\n\nthree\n")
    assert [block.section for block in document.blocks] == [("A", "B"), ("A", "B"), ("A", "C")]


def test_spans_links_and_fences_know_their_lines():
    document = parse("---\na: b\n---\nRun\n`make` or [`x`][r]:\n\n```sh title\nls\n```\n\n[r]: a%20b.md\n")
    (block,), (link,), (fence,) = document.blocks, document.links, document.fences
    assert [(span.text, span.line, span.in_link) for span in block.spans] == [("make", 5, False), ("x", 5, True)]
    assert all(block.text.startswith(span.text, span.offset) for span in block.spans)
    assert (link.target, link.line, link.block) == ("a%20b.md", 5, 0)
    assert (fence.language, fence.text, fence.line, fence.lead) == ("sh", "ls\n", 8, 0)


def test_links_in_code_are_not_links():
    assert parse("`[a](b)`\n\n- Item\n  ```\n  [a](b)\n  ```\n").links == ()


def test_bytes_that_are_not_utf8_are_named_with_their_line():
    document = parse_document("One.\n\nCafé.\n".encode("cp1252"), "markdown")
    assert (document.problem.kind, document.problem.line, len(document.blocks)) == ("encoding", 3, 2)
    assert parse("A real \ufffd stays.").problem is None
