"""What a second process reads counts as read by the scan. A test runner's threads forbid forking, so these spawn."""

import os
import subprocess
import sys

import pytest

from claim_support import drifted
from scopeatlas.claims.registry import FILES_WORTH_A_PROCESS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="work is spread only over the cores of Linux"
)
GUIDE = "Call `cart_total()` and `tax_rate()`.\n"
CART, TAX = "def cart_total(order): return order.sum\n", "def tax_rate(): return 1\n"


@pytest.fixture
def large(tmp_path):
    filler = {f"data/{number}.txt": "" for number in range(FILES_WORTH_A_PROCESS)}
    before = filler | {"AGENTS.md": GUIDE, "src/cart.py": CART, "src/tax.py": TAX}
    return drifted(tmp_path / "repo", before, {"src/cart.py": CART.replace("cart_total", "order_sum")})


def check(made, *flags, cache="", cores=None):
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if cores == 1 else []
    command = [*one_core, sys.executable, "-m", "scopeatlas", "check", *flags]
    environment = os.environ | {"SCOPEATLAS_CACHE": str(cache)}
    return subprocess.run(command, cwd=made.path, env=environment, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("flags", [(), ("--staged",), ("--since", "HEAD^")])
def test_two_cores_find_what_one_does(large, flags):
    output = check(large, *flags)
    assert "renamed to `order_sum`" in output
    assert output == check(large, *flags, cores=1)


def test_an_edit_of_a_file_that_only_the_other_process_read_is_seen(large, tmp_path):
    cache = tmp_path / "cache"
    assert check(large, cache=cache) == check(large, cache=cache)
    large.write({"src/tax.py": "def levy(): return 1\n"})
    assert "`tax_rate` is no longer in the code" in check(large, cache=cache)


@pytest.mark.parametrize("flags", [(), ("--staged",)])
def test_what_the_other_process_could_not_read_is_said(large, flags):
    blob = large.git("rev-parse", "HEAD^:src/cart.py").strip()
    (large.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "this clone lacks old contents: src/cart.py" in check(large, *flags)
