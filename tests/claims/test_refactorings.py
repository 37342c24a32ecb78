"""Ordinary changes of a project, after which an instruction still holds or needs more than a new name."""

import json

import pytest

BODY = "".join(f"line {number} of the file\n" for number in range(12))


def package(name="shop", **tables):
    return json.dumps({"name": name, **tables}, indent=2) + "\n"


WORKSPACE = {
    "package.json": package(),
    "apps/web/package.json": package("@shop/web", scripts={"dev": "vite", "test": "vitest"}),
    "packages/core/package.json": package("@shop/core", scripts={"gen": "tsx gen.ts", "test": "vitest"}),
}
NX = {"nx.json": "{}", "apps/web/project.json": '{"name": "web", "targets": {"serve": {}, "seed": {}}}'}
NO_TARGETS = {"apps/web/project.json": '{"name": "web"}'}
PROGRAM = '[project]\nname = "{}"\n[project.scripts]\nshopctl = "shop:main"\n'
CRATE = '[package]\nname = "shop"\n'
TWO_WITH_A_TARGET = NX | {"apps/api/project.json": '{"name": "api", "targets": {"seed": {}}}'}
SEED = 'tasks.register("seed") {}\n'
GRADLE = {"settings.gradle": "include ':app', ':api'\n", "app/build.gradle": SEED, "api/build.gradle": SEED}
NO_TASK = {"app/build.gradle": "\n"}
PROPERTY = "public class Order\n{{\n    public int {} {{ get; set; }}\n}}\n"
STILL_TRUE = {
    "an Nx target that a plugin may infer": (
        "Run `nx seed web`.",
        TWO_WITH_A_TARGET,
        NO_TARGETS | {"nx.json": '{"plugins": ["./tools/seeds"]}'},
    ),
    "a program of two members of a uv workspace": (
        "Run `uv run shopctl`.",
        {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]\n', "api/pyproject.toml": PROGRAM.format("api")},
        {"slim/pyproject.toml": PROGRAM.format("slim")},
    ),
    "a program that starts in a dependency": (
        "Run `shopctl --out-dir x`.",
        {"pyproject.toml": PROGRAM.format("shop"), "shop/cli.py": 'parser.add_argument("--out-dir")\n'},
        {"pyproject.toml": PROGRAM.format("shop").replace("shop:", "kit.cli:"), "shop/cli.py": "run()\n"},
    ),
    "a comment above an enum of clap": (
        "Run `cargo run -- connect`.",
        {"Cargo.toml": CRATE, "src/main.rs": "#[derive(Subcommand)]\nenum Command {\n    Connect,\n}\n"},
        {"src/main.rs": None, "src/cli.rs": "#[derive(Subcommand)]\n// Large.\nenum Verb {\n    Connect {},\n}\n"},
    ),
    "a path in any member": (
        "Read `crates/<name>/` and its `src/lib.rs`.",
        {"src/lib.rs": BODY, "crates/a/src/lib.rs": "a\n", "crates/b/src/lib.rs": "b\n"},
        {"src/lib.rs": None},
    ),
    "an Nx target that another project lost": ("Run `nx seed api`.", TWO_WITH_A_TARGET, NO_TARGETS),
    "a Gradle task that another project lost": ("Run `gradle :api:seed`.", GRADLE, NO_TASK),
    "a task for all subprojects": (
        "Run `gradle :app:seed`.",
        GRADLE,
        NO_TASK | {"build.gradle": f"subprojects {SEED}"},
    ),
    "a task of a plugin's class": (
        "Run `gradle :app:seed`.",
        GRADLE,
        NO_TASK | {"api/build.gradle": "\n", "buildSrc/src/main/kotlin/SeedPlugin.kt": SEED},
    ),
    "a property that C# respells": (
        "The JSON field is `orderTotal`.",
        {"Order.cs": PROPERTY.format("orderTotal")},
        {"Order.cs": PROPERTY.format("OrderTotal")},
    ),
    "a filter with dependencies": ("Run `pnpm --filter @shop/web... gen`.", WORKSPACE, {}),
    "an inferred Nx target": ("Run `nx serve web`.", NX, NO_TARGETS | {"nx.json": '{"plugins": ["@nx/vite/plugin"]}'}),
    "a target that a new plugin took over": (
        "Run `nx serve web`.",
        NX,
        {name: text.replace("serve", "serve-old").replace("{}", '{"plugins": ["a"]}') for name, text in NX.items()},
    ),
    "a Go module that kept its path": (
        '```go\nimport "github.com/shopco/shop/sdk"\n```',
        {"go.mod": "module github.com/shopco/shop\n", "sdk/go.mod": "module github.com/shopco/shop/sdk\n"},
        {"go.mod": "module github.com/shopco/shop/v2\n"},
    ),
    "a framework behind a property": (
        "The library targets `net8.0`.",
        dict.fromkeys(("Lib.csproj", "App.csproj"), "<TargetFramework>net8.0</TargetFramework>"),
        {"Lib.csproj": "<TargetFramework>$(Lib)</TargetFramework>", "App.csproj": "<TargetFramework>net9.0<"},
    ),
    "an indented target without a recipe": (
        "Run `make ship`.",
        {"Makefile": "all:\nifdef CI\n  ship: all\nendif\n"},
        {},
    ),
    "an Nx target in package.json": (
        "Run `nx seed web`.",
        NX,
        NO_TARGETS | {"apps/web/package.json": package("web", nx={"targets": {"seed": {}}})},
    ),
    "a task of a Gradle plugin": (
        "Run `./gradlew spotlessApply`.",
        {"gradlew": "", "build.gradle": "task spotlessApply {}\n"},
        {"build.gradle": "plugins { id 'com.diffplug.spotless' }\n"},
    ),
    "a program of a uv member": (
        "Run `uv run shopctl`.",
        {"pyproject.toml": PROGRAM.format("shop")},
        {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["cli"]\n', "cli/pyproject.toml": PROGRAM.format("cli")},
    ),
    "a dependency's documentation": (
        "Run `cargo doc -p serde`.",
        {"Cargo.toml": f'{CRATE}[dependencies]\nserde = "1"\n'},
        {},
    ),
    "an optional dependency of one target": (
        "Run `cargo test --features tls`.",
        {"Cargo.toml": f"{CRATE}[target.'cfg(unix)'.dependencies]\ntls = {{ optional = true }}\n"},
        {},
    ),
    "a filter of tests": (
        "Run `cargo test cart_total`.",
        {"Cargo.toml": CRATE, "src/lib.rs": "fn cart_total() {}\n"},
        {"src/lib.rs": "fn cart_total_empty() {\n}\nfn cart_total_tax() {\n}\n"},
    ),
    "an indented target": ("Run `make lint`.", {"Makefile": "all:\nifdef CI\n  lint:\n\truff\nendif\n"}, {}),
    "a recipe after an attribute": ("Run `just lint`.", {"justfile": "[no-cd] lint:\n  ruff\n"}, {}),
    "an imported session": ("Run `nox -s lint`.", {"noxfile.py": "from tools.sessions import lint\n"}, {}),
    "a service of COMPOSE_FILE": (
        "Run `docker compose up db`.",
        {"compose.yml": "services:\n  web: {}\n", ".env": "COMPOSE_FILE=compose.yml:db.yml\n"},
        {},
    ),
    "a catalog of Bun": (
        "The web app uses React 19.",
        {
            "package.json": package(workspaces={"catalog": {"react": "^19.0.0"}}),
            "old/package.json": package("old", dependencies={"react": "^18.0.0"}),
        },
        {},
    ),
    "an empty folder": ("Logs are written to `logs/`.", {"logs/.gitkeep": ""}, {"logs/.gitkeep": None}),
    "a heading in HTML": ("See [it](README.md#unit-tests).", {"README.md": "<h2>Unit <b>tests</b></h2>\n"}, {}),
    "a nearer alias": (
        "```ts\nimport button from '@/ui/button'\n```",
        {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}', "src/ui/button.ts": BODY},
        {
            "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"], "@/ui/*": ["./kit/*"]}}}',
            "src/ui/button.ts": None,
            "kit/button.ts": BODY,
        },
    ),
    "a variable of a library": (
        "Set `SENTRY_DSN`.",
        {"app.py": 'sentry_sdk.init(dsn=os.environ["SENTRY_DSN"])\n'},
        {"app.py": "sentry_sdk.init()\n"},
    ),
    "a setting with a prefix, in another file": (
        "Set `SHOP_LOG_LEVEL`.",
        {"app.py": 'level = os.environ["SHOP_LOG_LEVEL"]\n'},
        {"app.py": "", "conf.py": 'class Conf(BaseSettings, env_prefix="SHOP_"):\n    log_level: str\n'},
    ),
    "a field that serde respells": (
        "The JSON field is `orderTotal`.",
        {"src/lib.rs": "struct Order {\n    pub orderTotal: u32,\n}\n"},
        {"src/lib.rs": '#[serde(rename_all = "camelCase")]\nstruct Order {\n    pub order_total: u32,\n}\n'},
    ),
    "a property of Kotlin": (
        "Call `getOrderTotal()` from Java.",
        {"Cart.kt": "class Cart {\n    fun getOrderTotal(): Int = 1\n}\n"},
        {"Cart.kt": "class Cart {\n    val orderTotal: Int = 1\n}\n"},
    ),
    "the key of a Django relation": (
        "Filter by `customer_id`.",
        {"models.py": "class Order:\n    customer_id = models.IntegerField()\n"},
        {"models.py": "class Order:\n    customer = models.ForeignKey(Customer)\n"},
    ),
}


@pytest.mark.parametrize("case", STILL_TRUE)
def test_what_still_holds_draws_no_warning(after_change, case):
    assert after_change(*STILL_TRUE[case]) == []


EXPORTING = {"core/src/money.ts": BODY, "core/src/tax.ts": ""}
EXPORTING["core/package.json"] = package("@shop/core", exports={"./*": "./src/*.ts"})
LOCKED = {"pyproject.toml": "", "poetry.lock": "a\n"}
NO_LONGER_TRUE = {
    "a target that only another project kept": ("Run `nx seed web`.", TWO_WITH_A_TARGET, NO_TARGETS, "seed"),
    "the same after `run`": ("Run `nx run web:seed`.", TWO_WITH_A_TARGET, NO_TARGETS, "seed"),
    "a task that only another project kept": ("Run `./gradlew :app:seed`.", GRADLE | {"gradlew": ""}, NO_TASK, "seed"),
    "a task that one project renamed": (
        "Run `gradle :app:seed`.",
        GRADLE,
        {"app/build.gradle": SEED.replace("seed", "seedDb")},
        "seed -> seedDb",
    ),
    "a property of C#": (
        "Sum up `orderTotal`.",
        {"Order.cs": PROPERTY.format("orderTotal")},
        {"Order.cs": PROPERTY.format("OrderTotal")},
        "orderTotal -> OrderTotal",
    ),
    "a package whose folder kept the name": (
        "Run `pnpm --filter web dev`.",
        WORKSPACE,
        {"apps/web/package.json": WORKSPACE["apps/web/package.json"].replace("@shop/web", "@shop/site")},
        "web",
    ),
    "a task that the filtered package lost": (
        "Run `turbo run test --filter=@shop/web`.",
        WORKSPACE | {"turbo.json": '{"tasks": {"test": {}}}'},
        {"apps/web/package.json": package("@shop/web", scripts={"dev": "vite"})},
        "test",
    ),
    "a makefile that left another behind": (
        "Run `make lint`.",
        {"Makefile": "lint:\n\truff\n", "docs/Makefile": "html:\n\tsphinx-build\n"},
        {"Makefile": None},
        "lint",
    ),
    "a project in a comment": (
        "Run `gradle :core:test`.",
        {"settings.gradle": "include ':app'\ninclude ':core'\n"},
        {"settings.gradle": "include ':app'\n// include ':core'\n"},
        "core",
    ),
    "a tool that was left": ("Run `poetry run pytest`.", LOCKED, {"poetry.lock": None, "uv.lock": "b\n"}, "poetry"),
    "the file of a wildcard": (
        "```ts\nimport '@shop/core/money'\n```",
        EXPORTING,
        {"core/src/money.ts": None},
        "@shop/core/money",
    ),
}


@pytest.mark.parametrize("case", NO_LONGER_TRUE)
def test_what_no_longer_holds_draws_one(after_change, case):
    *change, word = NO_LONGER_TRUE[case]
    assert after_change(*change) == [word]


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("Run `vitest app/a.test.ts`.", "app/a.test.ts", "app/(shop)/a.test.ts", "app/a.test.ts"),
        ("Run `vitest 'app/a.test.ts'`.", "app/a.test.ts", "app/(shop)/a.test.ts", "app/a.test.ts -> {}"),
        ("Run `bash tools/seed.sh`.", "tools/seed.sh", "tools/seed.py", "tools/seed.sh"),
        ("Run `tools/setup.sh --dev`.", "tools/setup.sh", "setup.sh", "tools/setup.sh -> ./{}"),
        ("Run `sh tools/setup.sh --dev`.", "tools/setup.sh", "setup.sh", "tools/setup.sh -> {}"),
        ("Read `cart.ts` in `src/lib/`.", "src/lib/cart.ts", "src/domain/pricing.ts", "cart.ts"),
        ("```sh\ncd frontend\nls\ncd ..\n```", "frontend/main.ts", "apps/web/main.ts", "frontend"),
    ],
)
def test_a_repair_leaves_a_command_that_works(after_change, text, old, new, expected):
    before = {old: BODY, "src/lib/other.ts": "", "tools/other.sh": ""}
    assert after_change(text, before, {old: None, new: BODY}) == [expected.format(new)]


@pytest.mark.parametrize(
    ("text", "file", "code", "old", "new"),
    [
        ("Call `cart.CartTotal()`.", "cart/cart.go", "package cart\n\nfunc {}() {{}}\n", "CartTotal", "cartTotal"),
        ("Set `SHOP_LOG_LEVEL`.", "main.go", 'var level = env("{}")\n', "SHOP_LOG_LEVEL", "LOG_LEVEL"),
    ],
)
def test_a_new_name_that_the_reader_may_not_be_able_to_use_is_not_written(after_change, text, file, code, old, new):
    assert after_change(text, {file: code.format(old)}, {file: code.format(new)}) == [old]


@pytest.mark.parametrize(
    ("manifests", "expected"),
    [
        ({"go.mod": None, "api/go.mod": "module shop\n"}, "./cmd/serve"),
        ({"go.mod": None, "api/go.mod": "module shop\n", "go.work": "use ./api\n"}, "./cmd/serve -> ./api/cmd/serve"),
        ({}, "./cmd/serve -> ./api/cmd/serve"),
    ],
)
def test_go_is_not_sent_into_another_module(after_change, manifests, expected):
    before = {"go.mod": "module shop\n", "cmd/serve/main.go": BODY}
    after = {"cmd/serve/main.go": None, "api/cmd/serve/main.go": BODY} | manifests
    assert after_change("Run `go run -race ./cmd/serve`.", before, after) == [expected]


@pytest.mark.parametrize(("link", "repair"), [("See [it](#srccartts).", ""), ("", " -> lib/cart.ts")])
def test_a_heading_that_is_linked_to_is_not_reworded(after_change, link, repair):
    before, after = {"src/cart.ts": BODY, "src/a.ts": ""}, {"src/cart.ts": None, "lib/cart.ts": BODY}
    assert after_change(f"{link}\n\n## `src/cart.ts`", before, after) == [f"src/cart.ts{repair}"]


def test_a_subagent_goes_by_the_name_in_its_header(after_change):
    def subagent(name):
        return {".claude/agents/db-expert.md": f"---\nname: {name}\ndescription: Use for SQL.\n---\nHelp.\n"}

    found = after_change("Ask the `db-expert` subagent.", subagent("db-expert"), subagent("sql-expert"))
    assert found == ["db-expert -> sql-expert"]


def test_a_command_that_became_a_built_in_one(after_change):
    command = ".claude/commands/security-review.md"
    assert after_change("Run `/security-review`.", {command: "Look for holes.\n"}, {command: None}) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The target framework is `net8.0`.", ["8.0 -> 10.0"]),
        ("The API runs on ASP.NET Core 8.", ["8 -> 10"]),
        ("Packages are built for `net8.0` and `net10.0`.", []),
        ("It uses resnet8.0.", []),
    ],
)
def test_a_target_framework_is_a_version_of_dotnet(after_change, text, expected):
    project = "<Project><TargetFramework>net{}</TargetFramework></Project>\n"
    assert (
        after_change(text, {"Shop.csproj": project.format("8.0")}, {"Shop.csproj": project.format("10.0")}) == expected
    )


def test_a_target_framework_is_not_held_against_the_sdk(after_change):
    before, after = ({"global.json": f'{{"sdk": {{"version": "{major}.0.100"}}}}'} for major in (8, 10))
    assert after_change("The target framework is `net8.0`.", before, after) == []


@pytest.mark.parametrize(
    ("text", "before", "old", "new", "is_written"),
    [
        (
            "Run `turbo run test --filter=@shop/web`.",
            WORKSPACE | {"turbo.json": '{"tasks": {"test": {}}}'},
            '"test": "vitest"',
            '"test:unit": "vitest"',
            False,
        ),
        (
            "Run `gradle dockerUp`.",
            {"build.gradle": "plugins { id 'com.example.docker' }\ntask dockerUp {\n  doLast { up() }\n}\n"},
            "dockerUp",
            "dockerStart",
            True,
        ),
        (
            "Set `OPENAI_API_KEY`.",
            {"app.py": 'import openai\nclient = OpenAI(api_key=os.environ["OPENAI_API_KEY"])\n'},
            "OPENAI_API_KEY",
            "LLM_API_KEY",
            True,
        ),
    ],
)
def test_a_plain_rename_outranks_an_excuse(after_change, text, before, old, new, is_written):
    [found] = after_change(text, before, {path: content.replace(old, new) for path, content in before.items()})
    assert (" -> " in found) == is_written


def test_help_text_defines_no_target(after_change):
    help_text = "define HELP\n  deploy: ship it\nendef\nall:\n\ttrue\n"
    before, after = {"Makefile": f"{help_text}deploy:\n\tship\n"}, {"Makefile": help_text}
    assert after_change("Run `make deploy`.", before, after) == ["deploy"]


def test_a_path_with_accents_is_read_in_plain_text(after_change):
    found = after_change("Read docs/guía.md first.", {"docs/guía.md": BODY}, {"docs/guía.md": None, "b/guía.md": BODY})
    assert found == ["docs/guía.md -> b/guía.md"]
