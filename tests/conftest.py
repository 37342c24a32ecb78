import os
from itertools import count

import pytest

from support import make_repo


@pytest.fixture(autouse=True, scope="session")
def isolated_environment():
    """Keeps the user's git settings, cache and clock out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("SCOPEATLAS_CACHE", "")
        for name in ("SOURCE_DATE_EPOCH", "NO_COLOR"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def repo(tmp_path):
    """`repo(files, ...)` makes a git repository; see `make_repo`."""
    numbers = count(1)
    return lambda files, **details: make_repo(tmp_path / f"repo{next(numbers)}", files, **details)
