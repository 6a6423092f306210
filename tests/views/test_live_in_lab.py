"""The widgets in a real JupyterLab: what no test of the Python half can show."""

import jupytext
import pytest
from playwright.sync_api import expect

NOTEBOOK = """
# %%
import time
import numpy as np
from porolib import InputError
from porolib.views import Slider, explore, new_figure, style

depth = 1000 + 0.1 * np.arange(100_000)
log = np.sin(depth)
log[54_321] = 9

def draw(level):
    with open("asked.txt", "a") as file:
        print(level, file=file)
    time.sleep(0.3)
    if level == 0:
        raise InputError("Level <0> has no plugs")
    figure = new_figure().add_scatter(x=log, y=depth, mode="lines", line_color=style.INK)
    return figure.add_scatter(x=[level], y=[2000])

explore(draw, "A long track.", level=Slider(range(41), value=1))
"""
PLOT = "document.querySelector('.pl-plot')"


@pytest.fixture
def page(lab, lab_server):
    (lab_server.folder / "asked.txt").unlink(missing_ok=True)
    notebook = jupytext.reads(NOTEBOOK, "py:percent")
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    jupytext.write(notebook, lab_server.folder / "track.ipynb")
    page = lab("track")
    page.wait_for_function(f"{PLOT}?.dataset.drawn")
    return page


def test_a_fast_drag_skips_stale_values_and_errors_appear_in_words(page, lab_server):
    handle = page.locator(".noUi-handle")
    for _ in range(39):
        handle.press("ArrowRight")
    page.wait_for_function(f"{PLOT}.data[1].x[0] === 40")
    assert len((lab_server.folder / "asked.txt").read_text().split()) < 40

    handle.press("Home")
    expect(page.get_by_role("alert").filter(has_text="Level <0> has no plugs")).to_be_visible(timeout=60_000)
    handle.press("ArrowRight")
    expect(page.locator(".pl-error")).to_have_count(0, timeout=60_000)


def test_a_long_track_is_thinned_until_zoomed_and_follows_the_theme(page):
    curve = page.evaluate(f"{PLOT}.data[0]")
    assert len(curve["x"]) < 5000 and max(curve["x"]) == 9

    for _ in range(2):  # each drag zooms in about tenfold
        page.locator(".nsewdrag").scroll_into_view_if_needed()
        box = page.locator(".nsewdrag").bounding_box()
        drawn = page.evaluate(f"{PLOT}.dataset.drawn")
        page.mouse.move(box["x"] + 50, box["y"] + 0.45 * box["height"])
        page.mouse.down()
        page.mouse.move(box["x"] + 300, box["y"] + 0.54 * box["height"], steps=4)
        page.mouse.up()
        page.wait_for_function(f"{PLOT}.dataset.drawn > {drawn}")
    top, base = page.evaluate(f"{PLOT}.layout.yaxis.range")
    in_view = [y for y in page.evaluate(f"{PLOT}.data[0].y") if top <= y <= base]
    assert base - top < 100 and len(in_view) == pytest.approx((base - top) / 0.1, abs=2)

    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    page.wait_for_function(f"{PLOT}.data[0].line.color === '#dde2e7'")
    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Light'})")
