"""Imports of the JVM's languages and of Rust, and packages that were renamed whole."""

import json

import pytest

from claim_support import claims, drifted

BODY = "".join(f"// line {number} of the file\n" for number in range(12))
JAVA = "src/main/java/com/shop"


def java(package, name="Basket"):
    return {f"{JAVA}/{package}/{name}.java": f"package com.shop.{package};\n\npublic class {name} {{\n{BODY}}}\n"}


def without(files):
    return dict.fromkeys(files)


def fence(language, code):
    return f"```{language}\n{code}\n```"


@pytest.mark.parametrize(
    "text",
    [
        fence("java", "import com.shop.cart.Basket;"),
        fence("java", "import static com.shop.cart.Basket.total;"),
        fence("kotlin", "import com.shop.cart.*"),
        fence("java", "package com.shop.cart;"),
        "Extend `com.shop.cart.Basket`.",
        "Run `mvn test -Dtest=com.shop.cart.Basket`.",
        "Prices are in `com.shop.cart`.",
    ],
)
def test_a_renamed_package_of_the_jvm(after_change, text):
    found = after_change(text, java("cart"), without(java("cart")) | java("orders"))
    assert found == ["com.shop.cart -> com.shop.orders"]


def test_a_class_that_left_its_package(after_change):
    before, after = java("cart") | java("cart", "Tax"), without(java("cart")) | java("orders")
    text = "Extend `com.shop.cart.Basket`, in `com.shop.cart`."
    assert after_change(text, before, after) == ["com.shop.cart -> com.shop.orders"]


@pytest.mark.parametrize(
    "after",
    [
        {f"core/{path}": text for path, text in java("cart").items()},
        {"src/main/kotlin/cart/Basket.kt": f"package com.shop.cart\n\nclass Basket {{\n{BODY}}}\n"},
        {"pom.xml": "<dependency/>"},
        {"src/main/scala/com/shop/orders/Basket.scala": f"package com.shop\npackage orders\n{BODY}"},
        {"src/main/kotlin/Basket.kt": f"package com.shop.cart\n\nclass Basket {{\n{BODY}}}\n"},
        java("orders") | {"app/build.gradle": 'android { applicationId "com.shop.cart" }\n'},
    ],
)
def test_a_package_that_lives_on(after_change, after):
    assert after_change("Prices are in `com.shop.cart`.", java("cart"), without(java("cart")) | after) == []


def test_a_library_of_the_jvm_is_no_claim(tmp_path):
    text = fence("java", "import org.junit.jupiter.Test;\nimport com.shop.cart.Basket;")
    found = claims(drifted(tmp_path, java("cart") | {"AGENTS.md": text}, {"a.txt": ""}))
    assert [(one.text, one.verdict) for one in found if one.kind == "import"] == [("com.shop.cart", "holds")]


CRATE = {
    "Cargo.toml": '[package]\nname = "shop-core"\n',
    "src/lib.rs": "pub mod cart;\npub mod util;\n",
    "src/cart.rs": f"pub struct Basket;\n{BODY}",
    "src/util.rs": "",
}
AS_ORDERS = {"src/cart.rs": None, "src/orders.rs": CRATE["src/cart.rs"], "src/lib.rs": "pub mod orders;\n"}


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        (fence("rust", "use crate::cart::Basket;"), AS_ORDERS, ["cart -> orders"]),
        ("Use `shop_core::cart::Basket`.", AS_ORDERS, ["cart -> orders"]),
        (
            "Use `crate::cart`.",
            AS_ORDERS | {"src/orders.rs": None, "src/util/cart.rs": CRATE["src/cart.rs"]},
            ["cart"],
        ),
        ("Use `crate::cart`.", AS_ORDERS | {"src/lib.rs": "mod orders;\npub use orders as cart;\n"}, []),
        ("Use `crate::cart`.", {"src/cart.rs": None, "src/cart/mod.rs": CRATE["src/cart.rs"]}, []),
        ("Use `crate::cart`.", AS_ORDERS | {"cli/Cargo.toml": '[package]\nname = "cli"\n'}, []),
        (fence("rust", "use crate::cart;\ncart::total();"), AS_ORDERS, ["cart"]),
        ("Use `crate::cart`.", AS_ORDERS | {"src/lib.rs": "mod orders;\npub use orders::Basket;\n"}, ["cart"]),
        ("Use `crate::cart`.", AS_ORDERS | {"src/lib.rs": "pub mod orders;\npub use util::*;\n"}, []),
        ("Use `crate::cart`.", without(CRATE) | {path.replace("src/", "rust/"): CRATE[path] for path in CRATE}, []),
        ("Use `crate::cart`.", AS_ORDERS | {"src/main.rs": "mod cart {}\n"}, []),
        ("Start with `use crate::{util, cart};`.", AS_ORDERS, ["cart -> orders"]),
        (fence("rust", "use shop_core::{\n    util::{self, a},\n    cart as c,\n};"), AS_ORDERS, ["cart -> orders"]),
        ("Start with `use crate::{cart::{Basket, Item}, util};`.", AS_ORDERS, ["cart -> orders"]),
        ("Start with `use crate::{util::{cart}, Kind::{cart}, util as cart};`.", AS_ORDERS, []),
        (fence("rust", "use crate::{\n    util, // not cart\n};\nlet cart = 1;"), AS_ORDERS, []),
        ("Start with `use crate::{util /* not cart */, cartTotal};`.", AS_ORDERS, []),
        ("Start with `use tokio::{cart, shop_core::cart};`.", AS_ORDERS, []),
        ("Use `tokio::cart` and `crate::widgets::Button`.", AS_ORDERS, []),
    ],
)
def test_a_module_of_a_crate(after_change, text, after, expected):
    after = {path: content for path, content in after.items() if content is not None or path in CRATE}
    assert after_change(text, CRATE, after) == expected


@pytest.mark.parametrize(
    ("name", "root", "expected"),
    [("shop-base", "", ["shop_core -> shop_base"]), ("shop-core", "", []), ("shop-base", 'shop-core = "1"', [])],
)
@pytest.mark.parametrize("rest", ["cart", "Error", "{Basket, Error}"])
def test_a_renamed_crate(after_change, name, root, expected, rest):
    before = {f"crates/shop-core/{path}": text + BODY.replace("//", "#") for path, text in CRATE.items()}
    after = {path.replace("-core", "-base"): text.replace("shop-core", name) for path, text in before.items()}
    after["Cargo.toml"] = f"[dependencies]\n{root}\n"
    assert after_change(f"Test `shop_core::{rest}`.", before, without(before) | after) == expected


SHOP = {"shop/__init__.py": BODY, "shop/__main__.py": f"{BODY}run()\n", "pyproject.toml": '[project]\nname = "shop"\n'}
NO_SHOP = {"shop/__init__.py": None, "shop/__main__.py": None}
STORE = {"store/__init__.py": BODY, "store/__main__.py": f"{BODY}run()\n"}


@pytest.mark.parametrize("text", ["Run `python -m shop`.", fence("python", "from shop import run")])
@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (NO_SHOP | STORE, ["shop -> store"]),
        (NO_SHOP, []),
        (NO_SHOP | {path.replace("store", "src"): STORE[path] for path in STORE}, []),
    ],
)
def test_a_python_package_by_its_name_alone(after_change, text, after, expected):
    assert after_change(text, SHOP, after) == expected


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ({"name": "shop"}, ["shop-sdk/react -> shop/react"]),
        ({"name": "@shop/sdk"}, ["shop-sdk/react -> @shop/sdk/react"]),
        ({"name": "shop", "dependencies": {"shop-sdk": "1.0.0"}}, []),
    ],
)
def test_a_renamed_package_without_a_scope(after_change, manifest, expected):
    text = fence("ts", 'import hooks from "shop-sdk/react";\nimport kit from "shop-kit";')
    before, after = ({"sdk/package.json": json.dumps(one)} for one in ({"name": "shop-sdk"}, manifest))
    assert after_change(text, before, after) == expected


def test_a_module_that_is_stale_as_a_symbol_stays_one(tmp_path):
    before = {path.replace("cart", "cart_store"): text.replace("cart", "cart_store") for path, text in CRATE.items()}
    after = {path.replace("cart", "basket"): text.replace("cart", "basket") for path, text in before.items()}
    guide = {"AGENTS.md": "Use `crate::cart_store::Basket` and `cart_store::Basket`.\n"}
    [found] = drifted(tmp_path, before | guide, without(before) | after).analyze().diagnostics
    assert (found.code, [edit.text for edit in found.edits]) == ("stale-symbol", ["basket_store"] * 2)


@pytest.mark.parametrize(("rest", "expected"), [("shop.run()", "shop"), ("from shop.a import b", "shop -> store")])
def test_a_python_example_is_not_mended_by_half(after_change, rest, expected):
    assert after_change(fence("python", f"from shop import run\n{rest}"), SHOP, NO_SHOP | STORE) == [expected]
