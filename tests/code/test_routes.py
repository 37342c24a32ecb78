import pytest

from scopeatlas.code.routes.contract import contract_of
from scopeatlas.model.contract import Handlers, Route

EXPRESS = {
    "app.js": """
const express = require('express')
const { API } = require('./settings')
const { guard } = require('./guard')
const app = module.exports = express()
app.get('port')
// app.get('/commented', show)
app.get(['/', '/home{/:tab}'], show)
app.use(`${API}/v1`, guard, require('./api'))
require('./extra')(app)
""",
    "settings.js": "exports.API = process.env.API || '/api'",
    "guard.js": "function guard() {}\nmodule.exports = { guard }",
    "api.js": """
import { Router } from 'express'
import { guard } from './guard'
import { books } from './books'
export default Router().use(guard, books()).use('/old', books())
""",
    "books.js": """
import express from 'express'
export function books() {
  const router = express.Router()
  router.route('/books/:id(\\\\d+)').get(show).delete(remove)
  return router
}
""",
    "extra.js": "module.exports = function (target) { target.all('/files/*', send); cache.get('/key', 1) }",
    "app.test.js": "const app = require('express')()\napp.get('/only-in-a-test', show)",
}
NEST = {
    "main.ts": "app.setGlobalPrefix('api', { exclude: ['health'] })\napp.enableVersioning({ defaultVersion: '1' })",
    "cats.ts": """
enum Paths { Cats = 'cats' }
@Controller({ path: Paths.Cats })
export class Cats {
  @Get() list() {}
  @Put(':id')
  // Newer
  @Version('2')
  update() {}
}
@Controller({ version: VERSION_NEUTRAL })
class Health { @Get('health') check() {} }
""",
}
NEXT = {
    "web/next.config.js": "module.exports = { basePath: '/shop' }",
    "web/src/app/(store)/api/items/[id]/route.ts": "export async function GET() {}\nexport const PUT = wrap()",
    "web/src/app/auth/[...all]/route.ts": "export { handle as GET, POST as legacy }\n// export function DELETE() {}",
    "web/src/app/_parts/route.ts": "export function GET() {}",
    "web/pages/api/cart/index.js": "export default function cart() {}",
    "web/pages/api/helpers.js": "export const limit = 1",
}
FASTAPI = {
    "app/settings.py": "class Settings:\n    API: str = '/api'\nsettings = Settings()",
    "app/items.py": """
from fastapi import APIRouter
router = APIRouter(prefix="/items")
@router.get("/")
@router.api_route(path="/{file:path}", methods=["PUT", "post"])
@mock.patch("os.getcwd")
def items(): ...
""",
    "app/main.py": """
from fastapi import FastAPI
from app import items
from app.settings import settings
ROUTERS = (items.router,)
def make_api():
    api = FastAPI()
    for router in ROUTERS:
        api.include_router(router, prefix="/v1")
    return api
app = FastAPI()
app.mount(f"{settings.API}", make_api())
""",
}
FLASK = {
    "shop/users.py": """
from flask import Blueprint
users = Blueprint("users", __name__, url_prefix="/users")
@users.route("/<int:id>", methods=("GET", "DELETE"))
def user(id): ...
""",
    "shop/__init__.py": """
import flask
def create_app():
    app = flask.Flask(__name__)
    app.add_url_rule("/", view_func=home)
    register(app)
def register(app):
    from .users import users
    app.register_blueprint(users)
    app.register_blueprint(users, url_prefix="/people")
""",
}
SPRING = {
    "pom.xml": "",
    "src/main/resources/application.properties": "server.servlet.context-path=/shop",
    "src/main/java/shop/Paths.java": 'package shop;\nclass Paths { static final String API = "/api"; }',
    "src/main/java/shop/Pets.java": """package shop;
@RestController @RequestMapping(Paths.API + "/pets")
class Pets {
    @GetMapping List<Pet> all() {}
    @PostMapping(value = {"/{id:[0-9]{1,9}}", "${pets.new:/new}"}, produces = "text/plain") void add() {}
    @RequestMapping(path = "x", method = RequestMethod.PUT) void put() {}
}""",
}
OPENAPI = {
    "docs/openapi.yaml": """
openapi: 3.1.0
servers: [{url: 'https://example.org/{base}', variables: {base: {default: api}}}]
paths:
  /pets/{petId}:
    parameters: [{name: petId}]
    get: {tags: [pets]}
""",
    "swagger.json": '{\n\t"swagger":"2.0", "x": "\\ud83d\\ude00", "basePath":"/v2", "paths": {"/toys": {"post": {}}}}',
    "app.js": "const app = require('express')()\napp.get('/pets/:id', show)\napp.get('/health', show)",
}


def contract(repo, files):
    return repo(files).analyze().atlas.derive(contract_of)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            EXPRESS,
            "GET /, DELETE /api/v1/books/{id}, GET /api/v1/books/{id}, DELETE /api/v1/old/books/{id}, "
            "GET /api/v1/old/books/{id}, ANY /files/{rest*}, GET /home/{tab}",
        ),
        (NEST, "GET /api/v1/cats, PUT /api/v2/cats/{id}, GET /health"),
        (NEXT, "ANY /shop/api/cart, GET /shop/api/items/{id}, PUT /shop/api/items/{id}, GET /shop/auth/{all*}"),
        (FASTAPI, "GET /api/v1/items/, POST /api/v1/items/{file*}, PUT /api/v1/items/{file*}"),
        (FLASK, "GET /, DELETE /people/{id}, GET /people/{id}, DELETE /users/{id}, GET /users/{id}"),
        (SPRING, "GET /shop/api/pets, POST /shop/api/pets/new, PUT /shop/api/pets/x, POST /shop/api/pets/{id}"),
        (OPENAPI, "GET /api/pets/{petId}, GET /health, POST /v2/toys"),
    ],
    ids=["express", "nest", "next", "fastapi", "flask", "spring", "openapi"],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_handlers(repo, files, expected, saved):
    found = contract(repo, {path: saved(text) for path, text in files.items()})
    assert (", ".join(map(str, found.serves)), found.calls, found.unread) == (expected, (), ())


def test_what_cannot_be_read_is_listed_with_its_reason(repo):
    source = """const express = require('express'), app = express(), admin = express.Router(), lost = express.Router()
app.get(paths[0], show)
admin.get('/users', show)
app.use(settings.admin, admin)
lost.get('/found', show)
fetch(address)
"""
    others = {"api.yaml": "openapi: 3.0.0\npaths: {", "edge.ts": "import { Hono } from 'hono'\napi.get('/a', show);"}
    found = contract(repo, {"app.js": source, **others})
    assert (list(map(str, found.serves)), found.calls) == (["GET …/found"], ())
    assert [f"{item.file}:{item.line} {item.reason}" for item in found.unread] == [
        "api.yaml:1 This OpenAPI document is not valid JSON or YAML.",
        "app.js:1 A prefix of this Express router is computed.",
        "app.js:1 No mount of this Express router could be followed, so its paths may lack a prefix.",
        "app.js:2 The path of this Express handler is computed.",
        "app.js:6 The address of this `fetch` call is computed.",
        "edge.ts:1 The handlers of `hono` are not read.",
    ]


def test_a_decorator_that_wraps_a_router_is_listed(repo):
    source = "from fastapi import FastAPI\napp = FastAPI()\n@guarded(app.get, '/a')\n@timed(cache.get)\ndef a(): ..."
    assert [(item.line, item.reason) for item in contract(repo, {"a.py": source}).unread] == [
        (3, "The handlers that `@guarded` adds are not read.")
    ]


@pytest.mark.parametrize(
    "loop",
    [
        "table.forEach((row) => { app.use(row.path, row.users) })",
        "for (const { path, users } of table) app.use(path, users)",
    ],
)
def test_a_table_of_mounts(repo, loop):
    source = """const express = require('express'), app = express(), users = express.Router()
users.get('/', show)
const table = [{ path: '/users', users }]
"""
    found = contract(repo, {"app.js": source + loop})
    assert (list(map(str, found.serves)), found.unread) == (["GET /users"], ())


def test_routers_that_mount_each_other_end(repo):
    source = "const { Router } = require('express'), a = Router(), b = Router(), c = c + c\n"
    found = contract(repo, {"a.js": f"{source}a.use('/b', b); b.use('/a', a); a.get('/x', show); a.get(c, show)"})
    assert list(map(str, found.serves)) == ["GET …/a/x"]


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.ts", "fetch(`/api/items/${item.id}?full=1`, { method: 'delete' })", "DELETE /api/items/{id}"),
        ("a.ts", "fetch(process.env.API + '/items', options)", "ANY …/items"),
        ("a.ts", "useSWR<Item>(ready ? `/api/items${query}` : null)", "GET /api/items"),
        ("a.ts", "axios.post('/links', { url, title })", "POST /links"),
        ("a.ts", "await api.put('/hooks', { url: 'https://shop.example/done' })", "PUT …/hooks"),
        ("a.ts", "const run = () => __request(OpenAPI, { method: 'POST', url: '/items' })", "POST …/items"),
        ("a.ts", "fetch('api/items')", "GET …/api/items"),
        ("a.ts", "fetch(new URL('/items', base))", "GET …/items"),
        ("a.ts", "const shop = axios.create({ baseURL: '/api' }); await shop.put('items', body)", "PUT /api/items"),
        ("a.ts", "axios({ url: 'https://me:word@shop.example/items', method: 'POST' })", "POST shop.example/items"),
        ("a.ts", "await this.http.get<Item>('/items'); names.get('/items'); api.get('items')", "GET …/items"),
        ("sdk.gen.ts", "const run = () => (options.client ?? client).post({ url: '/items' })", "POST …/items"),
        ("a.py", "import requests\nrequests.post(f'{base}/items/{id}/', json=1)", "POST …/items/{id}/"),
        ("a.py", "API = os.getenv('API', 'http://shop/v1')\nrequests.get(f'{API}/a')", "GET shop/v1/a"),
        ("a.py", "class S:\n  api: str = Field(default='/v1')\nrequests.get(S().api + '/a')", "GET /v1/a"),
        ("a.py", "API = os.getenv('API').replace('/v1', '/v2')\nrequests.get(f'{API}/a')", "GET …/a"),
        ("a.py", "key = os.environ.get('SHOP', 'mine')\nrequests.get(f'/a/{key}')", "GET /a/{key}"),
        ("a.py", "with httpx.Client(base_url='http://shop/v1') as c:\n  c.request('GET', '/a')", "GET shop/v1/a"),
        ("A.java", 'class A { void a() { restTemplate.getForObject("http://shop/a/" + id); } }', "GET shop/a/{id}"),
        ("A.java", 'class A { void a() { web.post().uri("/a/{id}", id); } }', "POST /a/{id}"),
        ("A.java", '@FeignClient(name = "x", path = "/v1") interface A { @GetMapping("/a") B a(); }', "GET /v1/a"),
    ],
)
def test_calls(repo, path, source, expected):
    found = contract(repo, {path: source})
    assert (list(map(str, found.calls)), found.serves) == ([expected], ())


def test_a_secret_does_not_reach_a_path(repo):
    hook = "https://hooks.slack.com/services/T0A1B2C3D/B0A1B2C3D/" + "q7Lm2Xv9Rt4Kp8Zn3Wc6Yb1H"
    source = f"const API_KEY = 'k9Qz4Lm7Xv2Rt8Wp'\nfetch(`/keys/${{API_KEY}}`)\nfetch('{hook}')"
    published = str(contract(repo, {"a.js": source}))
    assert "/keys/{API_KEY}" in published
    assert "k9Qz4Lm7" not in published
    assert "q7Lm2Xv9" not in published


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (Route("/api/users/me", "GET", "", 1, ""), ["/api/users/me"]),
        (Route("/api/users/7/", "GET", "", 1, ""), ["/api/users/{id}"]),
        (Route("/api/users/{id}", "POST", "", 1, ""), []),
        (Route("/users/me", "GET", "", 1, ""), []),
        (Route("/users/me", "GET", "", 1, "", partial=True), ["/api/users/me"]),
        (Route("/files/a/b", "ANY", "", 1, ""), ["/files/{rest*}"]),
        (Route("/files/a", "GET", "", 1, "", host="example.org"), []),
    ],
)
def test_the_best_handler_answers(call, expected):
    served = ("/api/users/me", "/api/users/{id}", "/files/{rest*}", "/{page*}", "/")
    handlers = Handlers((Route(path, "GET", "", 1, ""), None) for path in served)
    assert [route.path for route, _ in handlers.answering(call)] == expected
