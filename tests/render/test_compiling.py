import pytest
from jinja2 import Environment

from scopeatlas.render.site.compiling import USUAL_TEMPLATES, compiling_ahead
from scopeatlas.render.site.theme import environment
from scopeatlas.repo.parallel import has_spare_core


def test_the_usual_templates_need_no_compiling_here(monkeypatch):
    if not has_spare_core():
        pytest.skip("needs a second core")
    with compiling_ahead(None) as compiled:
        monkeypatch.delattr(Environment, "compile")
        jinja, names = environment(None, compiled), [f"{name}.html" for name in USUAL_TEMPLATES]
        assert [jinja.get_template(name).name for name in names] == names
