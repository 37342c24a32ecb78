import os

import pytest

from scopeatlas.repo.parallel import in_background, map_in_processes


def test_results_keep_the_order_of_the_items():
    assert map_in_processes(lambda number: number * 2, range(200), most=4) == list(range(0, 400, 2))


def test_background_work_that_dies_is_done_again_here():
    parent = os.getpid()
    with in_background(lambda: "done" if os.getpid() == parent else os._exit(1)) as result:
        assert result() == "done"


def test_an_error_in_the_background_is_raised_here():
    with in_background(lambda: 1 // 0) as result, pytest.raises(ZeroDivisionError):
        result()
