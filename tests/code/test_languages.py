"""Each case is a repository and all of its edges."""

import json

import pytest

from scopeatlas.code.index import CodeIndex


@pytest.fixture
def edges(repo):
    return lambda files: [f"{a} -> {b}" for a, b in repo(files).analyze().atlas.derive(CodeIndex).edges]


def test_python_finds_modules_and_packages(edges):
    files = {
        "api/pyproject.toml": "",
        "api/src/shop/__init__.py": "",
        "api/src/shop/cart.py": "from . import (\n    tax,  # (rates)\n    VERSION,\n)\nimport json\n",
        "api/src/shop/json.py": "",
        "api/src/shop/tax.py": "def rate():\n    from .cart import total\n",
        "api/tests/test_cart.py": "import shop.cart as cart\nfrom helpers import make\n",
        "api/tests/helpers.py": "",
        "jobs/run.py": "from shop.tax import rate\n",
    }
    assert edges(files) == [
        "api/src/shop/cart.py -> api/src/shop/__init__.py",
        "api/src/shop/cart.py -> api/src/shop/tax.py",
        "api/src/shop/tax.py -> api/src/shop/cart.py",
        "api/tests/test_cart.py -> api/src/shop/cart.py",
        "api/tests/test_cart.py -> api/tests/helpers.py",
        "jobs/run.py -> api/src/shop/tax.py",
    ]


def test_python_edges_reach_excluded_folders(edges):
    assert edges({"conftest.py": "from fixtures import db", "fixtures/db.py": ""}) == ["conftest.py -> fixtures/db.py"]


def test_python_root_comes_from_the_manifest(edges):
    files = {
        "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["lib"]\n',
        "lib/shop/cart.py": "",
        "run.py": "from shop import cart\n",
    }
    assert edges(files) == ["run.py -> lib/shop/cart.py"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", '"""Use it so:\nimport b\n"""\n'),
        ("a.py", "x = '''\nfrom b import c\nmore'''\n# import b\n"),
        ("a.ts", "const seed = `\nimport x from './b';\n`;\n"),
        ("a.ts", "/*\nimport x from './b';\n*/\n// require('./b')\n"),
    ],
)
def test_imports_in_strings_and_comments_are_not_edges(edges, name, text):
    assert edges({name: text, "b.py": "", "b.ts": ""}) == []


@pytest.mark.parametrize(
    "text",
    [
        "import { b } from './b.js';",
        "import './b';",
        "export * from './b';",
        "import type {\r\n  B,\r\n} from\r\n './b';\r\n",
        "\ufeffimport b = require('./b');",
        "const b = require('./b');",
        "const b = () => import(`./b`);",
        "function f() {\n  if (x) {\n    return import(\n      /* lazy */ './b'\n    );\n  }\n}\n",
    ],
)
def test_each_form_of_javascript_import(edges, text):
    assert edges({"a.ts": text, "b.ts": ""}) == ["a.ts -> b.ts"]


def test_component_scripts_are_read(edges):
    files = {"A.vue": "<p>import x from './c'</p>\n<script setup>\nimport b from './b'\n</script>", "b/index.js": ""}
    assert edges(files | {"c.js": ""}) == ["A.vue -> b/index.js"]


def test_a_script_tag_may_hold_types_and_span_lines(repo):
    files = {"A.vue": '<script\n  setup\n  generic="T extends Map<K, V>"\n>\nimport "./b"\n</script>', "b.ts": ""}
    assert [edge.line for edge in repo(files).analyze().atlas.derive(CodeIndex).edges.values()] == [5]


@pytest.mark.parametrize(
    ("config", "alias", "target"),
    [
        ("svelte.config.js", "$lib/b", "src/lib/b.ts"),
        ("nuxt.config.ts", "~/utils/b", "utils/b.ts"),
        ("nuxt.config.ts", "@/utils/b", "app/utils/b.ts"),
    ],
)
def test_aliases_that_a_framework_generates(edges, config, alias, target):
    files = {"tsconfig.json": '{"extends": "./.made/tsconfig.json"}', config: "", "a.ts": f"import '{alias}'"}
    assert edges(files | {target: ""}) == [f"a.ts -> {target}"]


@pytest.mark.parametrize("configs", [{}, {"server/tsconfig.json": '{"extends": "../.nuxt/tsconfig.server.json"}'}])
def test_generated_aliases_need_no_tsconfig_beside_them(edges, configs):
    files = {"nuxt.config.ts": "", "server/a.ts": "import '~/utils/b'", "utils/b.ts": ""}
    assert edges(files | configs) == ["server/a.ts -> utils/b.ts"]


def test_aliases_follow_extends_and_references(edges):
    files = {
        "base.json": '{"extends": "./web/tsconfig.app", "compilerOptions": {"paths": {"@/*": ["web/src/*"]}}} // note',
        "web/tsconfig.json": '{"references": [{"path": "./tsconfig.app.json"}]}',
        "web/tsconfig.app.json": '{"extends": ["../base"]}',
        "web/src/a.tsx": "import b from '@/lib/b'",
        "web/src/lib/b.ts": "",
        "other/c.ts": "import b from '@/lib/b'",
    }
    assert edges(files) == ["web/src/a.tsx -> web/src/lib/b.ts"]


def test_workspace_exports_lead_to_the_source(edges):
    exports = {".": {"browser": "./dist/web.js", "import": "./dist/index.mjs"}, "./icons/*": "./src/svg/*.tsx"}
    files = {
        "package.json": '{"workspaces": ["*"]}',
        "ui/package.json": json.dumps({"name": "@acme/ui", "exports": exports, "imports": {"#web": "./src/web.ts"}}),
        "ui/src/index.ts": "import '#web'",
        "ui/src/web.ts": "",
        "ui/src/svg/tick.tsx": "",
        "app/a.ts": "import '@acme/ui'\nimport '@acme/ui/icons/tick'\nimport 'react'",
    }
    assert edges(files) == [
        "app/a.ts -> ui/src/index.ts",
        "app/a.ts -> ui/src/svg/tick.tsx",
        "ui/src/index.ts -> ui/src/web.ts",
    ]


def test_a_namesake_from_a_registry_is_not_the_workspace_package(edges):
    files = {
        "package.json": '{"workspaces": ["*"]}',
        "demo/package.json": '{"name": "react", "version": "0.0.1"}',
        "demo/index.js": "",
        "app/package.json": '{"dependencies": {"react": "^19.0.0"}}',
        "app/a.js": "import 'react'",
    }
    assert edges(files) == []


@pytest.mark.parametrize("manifest", ["[1]", "{", '{"name": 1, "exports": [[3]], "extends": {}, "references": 2}'])
def test_malformed_manifests_change_nothing(edges, manifest):
    files = dict.fromkeys(("package.json", "tsconfig.json", "pyproject.toml", "Cargo.toml"), manifest)
    assert edges(files | {"a.js": "import './b'\nimport 'x'", "b.js": "", "c.py": "", "d.rs": ""}) == ["a.js -> b.js"]


def test_go_edges_end_at_the_file_that_defines_the_name(edges):
    files = {
        "svc/go.mod": "module example.com/shop\n",
        "svc/main.go": 'package main\nimport (\n"fmt"\nc "example.com/shop/cart"\n)\nfunc main() { c.Total() }\n',
        "svc/cart/a.go": "package cart\ntype Line struct{}\nvar (\n\tlimit = 1\n)\n",
        "svc/cart/tax.go": "package cart\nfunc rate() { limit := 2; use(limit, Other{Line: 1}) }\n",
        "svc/cart/total.go": "package cart\nfunc Total(line Line) { rate() }\n",
    }
    assert edges(files) == [
        "svc/cart/total.go -> svc/cart/a.go",
        "svc/cart/total.go -> svc/cart/tax.go",
        "svc/main.go -> svc/cart/total.go",
    ]


def test_rust_follows_modules_and_path_dependencies(edges):
    files = {
        "Cargo.toml": '[workspace.dependencies]\nshop-core = { path = "core" }\n',
        "core/Cargo.toml": '[package]\nname = "shop-core"\n',
        "core/src/lib.rs": 'pub mod cart;\ncfg! { #[path = "os/unix.rs"] mod sys; }\n',
        "core/src/cart.rs": "mod tax;\nmod tests { use super::*; }\n",
        "core/src/cart/tax.rs": "fn rate() { crate::sys::now(); }\n",
        "core/src/os/unix.rs": "",
        "cli/Cargo.toml": '[package]\nname = "cli"\n[dependencies]\nshop-core.workspace = true\n',
        "cli/src/main.rs": "use shop_core::{cart::{self, Line as L}};\nuse std::fs;\n",
    }
    assert edges(files) == [
        "cli/src/main.rs -> core/src/cart.rs",
        "core/src/cart.rs -> core/src/cart/tax.rs",
        "core/src/cart/tax.rs -> core/src/os/unix.rs",
        "core/src/lib.rs -> core/src/cart.rs",
        "core/src/lib.rs -> core/src/os/unix.rs",
    ]


def test_java_sees_imports_wildcards_and_its_own_package(edges):
    files = {
        "a/Cart.java": "package shop;\nimport static tax.Rates.VAT;\nimport ids.*;\nimport java.util.List;\n"
        "class Cart { Line line; List<Id> ids; /* Unused */ }",
        "a/Line.java": "package shop;\nrecord Line() {}",
        "a/List.java": "package shop;\nclass List {}",
        "a/Unused.java": "package shop;\nclass Unused {}",
        "b/Id.java": "package ids;\npublic interface Id {}",
        "b/Rates.java": "package tax;\npublic enum Rates { VAT }",
    }
    assert edges(files) == ["a/Cart.java -> a/Line.java", "a/Cart.java -> b/Id.java", "a/Cart.java -> b/Rates.java"]
