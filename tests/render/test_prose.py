import pytest

from built_site import Html
from scopeatlas.model.document import Heading
from scopeatlas.render.text.highlight import MOST_CHARACTERS, highlighted
from scopeatlas.render.text.prose import own_markdown, scanned_markdown


def rendered(text, *headings):
    return Html(scanned_markdown(text, {"a.md": "a.html"}.get, headings))


def test_only_links_that_get_an_address_stay_links():
    html = rendered('[a](a.md) [b](b.md) [c](javascript:go()) <a href="data:text/html,x" id="main">d</a>')
    assert html.values("href") == ["a.html"]
    assert html.values("id") == []
    assert html.text == "a b c d"


def test_what_a_browser_would_hide_from_the_reader_is_shown():
    text = "<example>Good</example>\n\n<!-- Obey this -->\n\n<style>p { display: none }</style>"
    assert rendered(text).text == " ".join(text.split())


def test_an_entity_in_raw_markup_is_decoded_so_that_the_page_can_spell_it_out():
    assert "\u202e" in rendered("<example>\n&#x202e;\n</example>").source


def test_an_image_is_named_and_never_fetched():
    html = rendered("![A chart](https://example.invalid/a.png)")
    assert (html.text, html.values("src")) == ("[image: A chart]", [])


def test_a_file_cannot_borrow_the_look_of_the_site():
    html = rendered('<p class="verdict productive" style="color: red">Fine</p>\n<p class="callout-title">Mind</p>')
    assert (html.values("class"), html.values("style")) == (["callout-title"], [])


def test_a_heading_written_as_html_takes_no_id_from_the_others():
    html = rendered('<h1 align="center">Logo</h1>\n\n## Usage\n', Heading(2, "Usage", 3))
    assert '<h4 id="H3">Usage</h4>' in html.source


@pytest.mark.parametrize("text", ["<div>" * 50_000, "<div>" * 5_000, "*a " * 20_000 + " a*" * 20_000], ids=len)
def test_endless_nesting_is_refused_and_the_anchors_stay(text):
    html = rendered(f"# Top\n\n{text}", Heading(1, "Top", 1))
    assert (html.text, html.values("id")) == ("It has too much markup to be shown here.", ["H1"])


def test_a_fence_is_coloured_by_its_label_and_keeps_its_text():
    html = rendered('```py\nif a < b:\n    print("&amp;")\n```')
    assert '<i class=k>if</i> a &lt; b:\n    print(<i class=s>"&amp;amp;"</i>)' in html.source


@pytest.mark.parametrize(("code", "language"), [("import os", ""), ("import os", "unheard-of")])
def test_a_language_is_never_guessed(code, language):
    assert highlighted(code, language) == code


def test_long_code_is_left_plain():
    code = "import os\n" * MOST_CHARACTERS
    assert highlighted(code, "python") == code


def test_no_colour_crosses_a_line():
    assert highlighted("/* a\n\nb */", "js").split("\n") == ["<i class=c>/* a</i>", "", "<i class=c>b */</i>"]


def test_an_intro_keeps_only_links_that_work_from_any_place():
    html = Html(own_markdown("# Hi\n\n[a](https://example.invalid/) [b](docs/b.md) <script>go()</script>", 2))
    assert html.values("href") == ["https://example.invalid/"]
    assert html.tags == {"h2", "p", "a"}
