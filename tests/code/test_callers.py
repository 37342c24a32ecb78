"""Each case marks the lines that use the symbol with `HIT`. All other lines must not be found."""

import pytest

TYPESCRIPT = {
    "src/price.ts": """
export function total(n: number) { return n && total(n - 1) }
export const twice = () => total(2) // HIT
""",
    "src/index.ts": "export { total as sum } from './price'\nexport * from './price'",
    "src/named.ts": """
import { total, total as add } from './index'
import * as prices from './price'
import { sum } from './index'
// total(1) in a comment, and 'total(1)' in a string
total(1) // HIT
add(1) // HIT
prices.total(1) // HIT
const mapped = [1].map(sum) // HIT
function hidden(total: () => void) { total() }
function later() { const run = () => total(); const { total } = other; run() }
const one = (x) => [x].map(total => total)
const entry = { total: 1 }; entry.total
function provide() { const value = { total } } // HIT
async function lazy() { const { total: lazily } = await import('./price')
  return lazily(1) } // HIT
""",
    "src/namesake.ts": "import './price'\nfunction total() {}\ntotal()",
    "src/view.vue": "<template>total</template>\n<script>import { total } from './price'\ntotal(1) // HIT\n</script>",
}
TYPESCRIPT_METHOD = {
    "cart.ts": """
export default class Cart {
  total() {}
  pay() { return { later: () => this.total() } } // HIT
}
export async function open(): Promise<Cart | null> {}
""",
    "shop.tsx": """
import Basket, { open } from './cart'
class Gift extends Basket { wrap() { this.total() } } // HIT
class Dear extends Basket { total() { super.total() } } // HIT
class Other { total() {}; pay() { this.total() } }
class Shop {
  constructor(private cart: Basket) {}
  sell() { return <p>{this.cart.total()}</p> } // HIT
}
async function visit(unknown, other: Other) {
  new Basket().total() // HIT
  const cart = await open()
  cart?.total() // HIT
  unknown.total(); other.total()
}
interface Props { cart: Basket; other: Other }
const Named = ({ cart }: Props) => cart.total() // HIT
const Inline = ({ cart }: { cart: Basket }) => cart.total() // HIT
function taken(props: Props) { const { cart } = props; cart.total() } // HIT
function others({ other, a: { cart } }: Props, { more }) { other.total(); cart.total(); more.total() }
""",
}
TYPESCRIPT_OBJECT = {
    "cart.ts": """
export const cart = {
  total() {},
  pay() { this.total() }, // HIT
} as const
const other = { total() {}, pay() { this.total() } }
""",
    "shop.ts": "import { cart } from './cart'\ncart.total() // HIT\ncart.pay()\nregister(cart) // HIT",
}
COMMONJS = {
    "price.js": "function total() {}\nfunction tax() {}\nmodule.exports = { total, sum: total, tax }",
    "whole.js": "const price = require('./price')\nprice.total() // HIT\nprice.sum() // HIT\nprice.tax()",
    "part.js": "const { total } = require('./price')\ntotal() // HIT\nrequire('./price').total() // HIT",
    "module.mjs": "import price from './price.js'\nprice.total() // HIT",
}
COMMONJS_DEFAULT = {
    "price.js": "module.exports = function total() {}",
    "cart.js": "const add = require('./price')\nadd() // HIT\nconst total = 1; total",
}
PYTHON = {
    "shop/__init__.py": "from .price import total as total",
    "shop/price.py": "def total(): ...\ndef twice():\n    return total()  # HIT",
    "app.py": """
import shop.price
import shop.price as p
from shop import total, price
from shop.price import total as add
shop.price.total()  # HIT
p.total()  # HIT
price.total()  # HIT
add()  # HIT
def run():
    "total()"
    return total()  # HIT
def hidden(total):
    return total(), print(total=1), [total for total in ()]
def assigned():
    total = 1
    return total
""",
    "starred.py": "from shop.price import *\ntotal()  # HIT",
    "namesake.py": "import shop\ndef total(): ...\ntotal()",
}
PYTHON_METHOD = {
    "cart.py": "class Cart:\n    def total(self): ...\n    def pay(self):\n        self.total()  # HIT",
    "shop.py": """
from cart import Cart
class Gift(Cart):
    def wrap(self):
        self.total()  # HIT
class Dear(Cart):
    def total(self):
        self.total()
        super().total()  # HIT
class Shop:
    def __init__(self):
        self.cart = Cart()
    def total(self): ...
    def sell(self, cart: "Cart", maybe: Cart | None, unknown):
        self.cart.total()  # HIT
        cart.total()  # HIT
        maybe.total()  # HIT
        self.total(), unknown.total()
Given = Annotated[Cart, Depends(load)]
class Fresh(Cart):
    @classmethod
    def make(cls) -> Self: ...
def view(cart: Given, carts: list[Cart]):
    cart.total()  # HIT
    Fresh.make().total()  # HIT
    carts.total()
""",
}
PYTHON_CLASS = {
    "cart.py": "class Cart: ...",
    "shop.py": """
from cart import Cart
def one(cart: "Cart"): ...  # HIT
def many() -> list["Cart"]: ...  # HIT
def kind(name: Literal["Cart"] = "Cart"): ...
"Cart"
""",
}
GO = {
    "go.mod": "module example.org/shop",
    "price/price.go": "package price\nfunc Total() int { return 1 }",
    "price/twice.go": "package price\nfunc twice() { Total() } // HIT\nfunc f(Total int) T { return T{Total: Total} }",
    "price/keys.go": "package price\nvar names = map[any]int{Total: 1} // HIT",
    "main.go": """package main
import p "example.org/shop/price"
func Total() {}
func main() {
    p.Total() // HIT
    Total()
    p := p.Total() // HIT
    p.Total()
}""",
}
GO_METHOD = {
    "go.mod": "module example.org/shop",
    "cart/cart.go": "package cart\ntype Cart struct{}\nfunc New() (*Cart, error) { return nil, nil }",
    "cart/total.go": "package cart\nfunc (c *Cart) Total() {}\nfunc (c *Cart) pay() { c.Total() } // HIT",
    "main.go": """package main
import "example.org/shop/cart"
type Gift struct { *cart.Cart }
type Shop struct { basket cart.Cart }
func (s Shop) Total() {}
func run(s Shop, g Gift) {
    c, err := cart.New()
    c.Total() // HIT
    s.basket.Total() // HIT
    g.Total() // HIT
    new(cart.Cart).Total() // HIT
    s.Total(); err.Total()
}""",
}
JAVA = {
    "shop/Cart.java": """package shop;
public class Cart {
    int total;
    public static int total(int n) { return n; }
    int pay() { return total(total); } // HIT
    int field() { return this.total; }
}""",
    "shop/Gift.java": "package shop;\nclass Gift extends Cart {\nvoid wrap() { total(1); } // HIT\n}",
    "shop/Dear.java": "package shop;\nclass Dear extends Cart { int total(int n) { super.total(n); } } // HIT",
    "app/Main.java": """package app;
import shop.Cart;
import static shop.Cart.total;
class Main {
    private Cart cart;
    void run(Other other) {
        Cart.total(1); // HIT
        total(1); // HIT
        cart.total(1); // HIT
        var made = new Cart();
        made.total(1); // HIT
        items.map(Cart::total); // HIT
        other.total(1);
        items.map(cart -> cart.total(1));
        new Other() { void go() { total(1); } void total(int n) {} };
    }
}""",
}
RUST = {
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": "mod cart;\nmod price;\npub use price::total as sum;",
    "src/price.rs": """pub fn total() -> u8 { 1 }
mod tests {
    use super::*;
    #[test] fn one() { assert_eq!(total(), 1); } // HIT
    #[test] fn two() { super::total(); } // HIT
}""",
    "src/cart.rs": """use crate::price::{self, total};
fn pay() {
    price::total(); // HIT
    super::price::total(); // HIT
    let total = total(); // HIT
    total + other.total() + other.total;
}
fn each() { for total in vec![1] { total; } }""",
    "tests/sum.rs": "fn go() { shop::sum(); } // HIT",
}
RUST_METHOD = {
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": """mod sums;
pub struct Cart { total: u8 }
impl Cart { pub fn new() -> Self { Cart { total: 1 } } }
struct Shop { cart: Box<Cart> }
impl Shop {
    fn total(&self) {}
    fn sell(&self, given: &Cart) {
        self.cart.total(); // HIT
        given.total(); // HIT
        Cart::new().total(); // HIT
        Cart::total(given); // HIT
        self.total(); given.total;
    }
}""",
    "src/sums.rs": "use crate::Cart;\nimpl Cart {\npub fn total(&self) {}\nfn pay(&self) { self.total() } // HIT\n}",
}


@pytest.mark.parametrize(
    ("files", "target"),
    [
        (TYPESCRIPT, "src/price.ts#total"),
        (TYPESCRIPT, "src/index.ts#sum"),
        (TYPESCRIPT_METHOD, "cart.ts#Cart.total"),
        (TYPESCRIPT_OBJECT, "cart.ts#cart.total"),
        (COMMONJS, "price.js#total"),
        (COMMONJS_DEFAULT, "price.js#total"),
        (PYTHON, "shop/price.py#total"),
        (PYTHON_METHOD, "cart.py#total"),
        (PYTHON_CLASS, "cart.py#Cart"),
        ({"a.ts": "enum Size { Big, Small }\nSize.Big // HIT\nSize.Small"}, "a.ts#Size.Big"),
        (GO, "price/price.go#Total"),
        (GO_METHOD, "cart/total.go#Cart.Total"),
        (JAVA, "shop/Cart.java#total()"),
        (RUST, "src/price.rs#total"),
        (RUST_METHOD, "src/sums.rs#Cart::total"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_the_marked_lines_are_the_calls(repo, files, target, saved):
    answer = repo({path: saved(text) for path, text in files.items()}).run("impact", target, "--format", "json").json
    lines = ((path, *line) for path, text in files.items() for line in enumerate(text.split("\n"), 1))
    marked = {f"{path}:{number}" for path, number, text in lines if text.endswith("HIT")}
    assert {f"{call['path']}:{call['line']}" for call in answer["calls"]} == marked


def test_an_object_passes_on_only_the_member_that_is_used(repo):
    users = {"passes.ts": "serve(api)", "calls.ts": "api.total()", "other.ts": "api.tax()"}
    files = {path: f"import {{ api }} from './api'\n{text}" for path, text in users.items()}
    files["api.ts"] = "function total() {}\nfunction tax() {}\nexport const api = { total, tax }"
    answer = repo(files).run("impact", "api.ts#total", "--format", "json").json
    assert (answer["direct"], answer["transitive"]) == (["api.ts", "calls.ts"], ["passes.ts"])


def test_declarations_in_a_circle_end(repo):
    files = {
        "a.ts": "export * from './b'\nexport const x = x.y.z\nexport function total() {}\nx.total(); gone.total()",
        "b.ts": "export * from './a'\nclass A extends B {}\nclass B extends A {}\nnew A().total()",
    }
    assert repo(files).run("impact", "a.ts#total", "--format", "json").json["calls"] == []
