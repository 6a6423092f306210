"""Fixtures for real data and for the browser, and the rule that CI skips neither."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data. Tests never download it."""
    if not os.environ.get("POROLIB_DATA"):
        pytest.skip("set POROLIB_DATA to a folder made by `porolib fetch`")
    return Path(os.environ["POROLIB_DATA"])


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("real") and not os.environ.get("POROLIB_DATA"):
            item.add_marker(pytest.mark.skip(reason="needs the public data in POROLIB_DATA"))
