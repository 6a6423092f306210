"""Headless Chromium, for printing the book and for testing it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import InputError

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium() -> Iterator[Any]:
    """A Playwright browser: the program that POROLIB_CHROMIUM names, one on the PATH, or Playwright's own."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise InputError("This needs Playwright: pip install playwright") from None
    program = os.environ.get("POROLIB_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        except Error as error:
            raise InputError(
                "Chromium did not start. Install it, run `playwright install chromium`, or name Chrome's or "
                f"Edge's program in POROLIB_CHROMIUM. ({error.message.splitlines()[0]})"
            ) from None
        yield browser
        browser.close()


def wait_until_drawn(page: Any, seconds: float = 120) -> None:
    """Return once a page of the site, or a report, has drawn its plots and its maths."""
    page.wait_for_function(
        """!document.querySelector(".pl-figure") || document.documentElement.dataset.figures""",
        timeout=1000 * seconds,
    )
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
