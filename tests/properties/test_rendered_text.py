from hypothesis import given, settings
from hypothesis import strategies as st

from scopeatlas.render.text.prose import scanned_markdown

PIECES = [
    *'a é ` ``` ```py ~~ * ** - 1. 2. # > < </ /> | |-| |:-| --- [ ] ( ) ![a](b) [a](b) \\ " = &'.split(),
    *"<x> </x> <!-- --> <script> <div> </div> <p p> <hr <b onclick &lt; &#x202e; &nbsp;".split(),
    *("\n", "\n\n", "  \n", " ", "    ", "\xa0"),
]
# Markup of its own sends a file through the sanitiser.
OWN_MARKUP, SHOWN_AS = "<b></b>\n\n", "<p><b></b></p>\n"


def rendered(text):
    html = str(scanned_markdown(text, {}.get, ()))
    return html.replace("&gt;", ">").replace("&nbsp;", "\xa0")


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_sanitiser_is_passed_by_only_where_it_would_change_nothing(text):
    assert SHOWN_AS + rendered(text) == rendered(OWN_MARKUP + text)
