import multiprocessing
import os

import pytest

from scopeatlas.repo.parallel import has_spare_core, in_background, map_in_processes
from scopeatlas.repo.side_work import shared
from scopeatlas.repo.worktree import WorkTree


def test_results_keep_the_order_of_the_items():
    assert map_in_processes(lambda number: number * 2, range(200), most=4) == list(range(0, 400, 2))


def test_background_work_that_dies_is_done_again_here():
    parent = os.getpid()
    with in_background(lambda: "done" if os.getpid() == parent else os._exit(1)) as result:
        assert result() == "done"


def test_shared_tasks_are_each_done_by_whoever_comes_first(tmp_path):
    tree, parent = WorkTree(tmp_path, "", None), os.getpid()
    started, released = multiprocessing.Event(), multiprocessing.Event()

    def first():
        started.set()
        assert released.wait(60)
        return os.getpid()

    if not has_spare_core():
        pytest.skip("needs a second core")
    with shared(tree, [first, os.getpid]) as (slow, quick):
        assert started.wait(60)
        assert quick() == parent
        released.set()
        assert slow() != parent


def test_a_shared_task_whose_process_dies_is_done_again_here(tmp_path):
    parent, started = os.getpid(), multiprocessing.Event()

    def task():
        started.set()
        return "done" if os.getpid() == parent else os._exit(1)

    with shared(WorkTree(tmp_path, "", None), [task]) as (result,):
        assert not has_spare_core() or started.wait(60)
        assert result() == "done"


def test_an_error_in_the_background_is_raised_here():
    with in_background(lambda: 1 // 0) as result, pytest.raises(ZeroDivisionError):
        result()
