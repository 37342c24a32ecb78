import pytest

from scopeatlas.code.live_names import Names


@pytest.mark.parametrize(
    ("content", "found"),
    [
        (b"cart", ["cart"]),
        (b"cartTotal(cart_id)", ["cartTotal"]),
        (b"carts, then cart.", ["cart"]),
        (b"run--dry-run --dry-runs", ["--dry-run"]),
        (b"--dry-runs mycart", []),
        (b"\xff", []),
    ],
)
def test_only_whole_names_are_found_even_where_they_overlap(content, found):
    assert Names(["cart", "cartTotal", "--dry-run", ""]).in_content(content) == found


def test_no_name_is_found_nowhere():
    assert Names([]).in_content(b"cart") == []
