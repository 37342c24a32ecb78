import pytest
from markupsafe import Markup

from scopeatlas.render.site.minify import as_is, minified


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<div>\n  <pre class="a"> x\n  <i>y</i></pre>\n</div>', "<div><pre class=a> x\n  <i>y</i></pre></div>"),
        ("<pre>a<pre>b</pre>c</pre><pre>\\1</pre>", "<pre>a<pre>b</pre>c</pre><pre>\\1</pre>"),
        ("<!-- <pre>old</pre> --><pre>new</pre>", "<pre>new</pre>"),
    ],
)
def test_code_stays_as_it_is_and_where_it_is(html, expected):
    assert minified(html) == expected


@pytest.mark.parametrize("around", ["<div>{}</div>", "<pre>{}</pre>"])
def test_what_is_kept_as_it_is_loses_only_its_marks(around):
    text = Markup('<p class="a">x</p>\n<pre> y</pre>')
    assert minified(around.format(as_is(text))).replace("<!--as is-->", "").replace("<!--/as is-->", "") == (
        around.format(text)
    )
