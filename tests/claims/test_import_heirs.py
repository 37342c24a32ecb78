"""Repairs of imports whose package was renamed, or whose module moved."""

import json

import pytest

from claim_support import drifted

PYTHON = "def total(lines):\n    return sum(line.price for line in lines)\n"
SHOP = {"shop/__init__.py": "", "shop/cart.py": PYTHON, "shop/orders/__init__.py": ""}


def package(folder, name, **more):
    return {f"{folder}/package.json": json.dumps({"name": name, **more}), f"{folder}/index.ts": "export const a = 1\n"}


WORKSPACE = {"package.json": '{"workspaces": ["packages/*"]}', "packages/ui/package.json": '{"name": "@shop/ui"}'}
CORE = package("packages/core", "@shop/core")


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (package("packages/core", "@shop/base"), "@shop/core/text -> @shop/base/text"),
        (dict.fromkeys(CORE) | package("packages/base", "@shop/base"), "@shop/core/text -> @shop/base/text"),
        (package("packages/core", "@shop/base", exports={".": "./index.ts"}), "@shop/core/text"),
        (package("packages/core", ""), "@shop/core/text"),
        (dict.fromkeys(CORE), "@shop/core/text"),
    ],
)
def test_a_workspace_package_with_a_new_name(after_change, after, expected):
    assert after_change('```ts\nimport "@shop/core/text"\n```', WORKSPACE | CORE, after) == [expected]


@pytest.mark.parametrize(
    ("code", "new", "expected"),
    [
        ("from shop.cart import total", "shop/orders/cart.py", "shop.cart -> shop.orders.cart"),
        ("import shop.cart\n\nprint(shop.cart.total([]))", "shop/orders/cart.py", "shop.cart"),
        ("from shop.cart import total", "shop/basket/__init__.py", "shop.cart"),
        ("from shop.cart import total", "tools/scripts/cart.py", "shop.cart"),
    ],
)
def test_a_python_module_that_moved(after_change, code, new, expected):
    assert after_change(f"```python\n{code}\n```", SHOP, {"shop/cart.py": None, new: PYTHON}) == [expected]


@pytest.mark.parametrize(("new", "is_repaired"), [("internal/cart", True), ("pkg/basket", False)])
def test_a_go_package_that_moved(tmp_path, new, is_repaired):
    code = "package cart\n\nfunc Total() int { return 1 }\n"
    text = '```go\nimport "shop.dev/shop/pkg/cart"\n\nvar n = cart.Total()\n```\n'
    before = {"AGENTS.md": text, "go.mod": "module shop.dev/shop\n", "pkg/cart/a.go": code, "pkg/b.go": "package b\n"}
    [found] = drifted(tmp_path, before, {"pkg/cart/a.go": None, f"{new}/a.go": code}).diagnostics("stale-import")
    assert (found.suggestion, bool(found.edits)) == (f"Write `shop.dev/shop/{new}`.", is_repaired)


def test_a_go_package_that_moved_into_another_module(after_change):
    code = "package cart\n\nfunc Total() int { return 1 }\n"
    before = {"go.mod": "module shop.dev/shop\n", "sdk/go.mod": "module shop.dev/kit\n", "pkg/cart/a.go": code}
    after = {"pkg/cart/a.go": None, "sdk/cart/a.go": code}
    found = after_change('```go\nimport "shop.dev/shop/pkg/cart"\n```', before, after)
    assert found == ["shop.dev/shop/pkg/cart -> shop.dev/kit/cart"]


def test_a_ban_keeps_the_old_name(after_change):
    after = package("packages/core", "@shop/base")
    assert after_change("Never import `@shop/core`.", WORKSPACE | CORE, after) == ["@shop/core"]


@pytest.mark.parametrize("text", ["`from shop.cart.lines import total`", "`import shop.cart`, then `shop.cart.lines`"])
def test_a_longer_name_that_starts_with_a_moved_package_is_left_to_the_reader(after_change, text):
    before = {"shop/__init__.py": "", "shop/cart/lines.py": PYTHON}
    found = after_change(f"Write {text}.", before, {"shop/cart/lines.py": None, "shop/basket/lines.py": PYTHON})
    assert set(found) == {"shop.cart"}


@pytest.mark.parametrize("module", ["github.com/shopco/shop/v2", "github.com/other/shop", "github.com/shopco/store"])
def test_a_go_module_that_got_another_path(after_change, module):
    old = "github.com/shopco/shop/cart"
    before = {"go.mod": "module github.com/shopco/shop\n", "cart/cart.go": "package cart\n"}
    text = f'```go\nimport (\n\t"{old}"\n\t"github.com/shopco/logs"\n)\n```'
    assert after_change(text, before, {"go.mod": f"module {module}\n"}) == [f"{old} -> {module}/cart"]


def test_a_python_package_that_got_another_name(after_change):
    before = {"src/shop/__init__.py": "version = 1\n", "src/shop/cart.py": "class Cart: ...\n"}
    after = dict.fromkeys(before) | {path.replace("shop", "store"): text for path, text in before.items()}
    assert after_change("```python\nfrom shop.cart import Cart\n```", before, after) == ["shop.cart -> store.cart"]
