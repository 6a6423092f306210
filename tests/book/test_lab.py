"""The chapters as a reader meets them in JupyterLab: run from the top, with live explorers."""

import pytest
from playwright.sync_api import expect

from porolib.paths import shipped
from porolib.publish.chapters import chapters, dataset, read_chapter

BOOK = shipped("book")
NOTEBOOKS = {name: read_chapter(BOOK, name) for name in chapters(BOOK)}
EXPLORING = [
    pytest.param(name, marks=[pytest.mark.real] if dataset(notebook) else [])
    for name, notebook in NOTEBOOKS.items()
    if any("explore(" in cell.source for cell in notebook.cells)
]
MUST_MOVE = {"04-ffbp": "hidden", "05-grnn": "σ"}
STATE = "plot => JSON.stringify([plot.data, plot.layout.annotations, plot.layout.shapes])"


@pytest.mark.parametrize("name", EXPLORING)
def test_every_slider_changes_its_figure(lab, name):
    page = lab(name)
    assert page.locator(".pl-absent").count() == 0
    moved = []
    page.locator(".pl-explorer").first.wait_for(state="attached")
    for explorer in page.locator(".pl-explorer").all():
        explorer.scroll_into_view_if_needed()
        plot = explorer.locator(".pl-plot[data-drawn]")
        for slider in explorer.locator(".widget-slider").all():
            handle, before = slider.locator(".noUi-handle"), plot.evaluate(STATE)
            at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            handle.press("Home" if at_end else "End")
            changed = f"([plot, before]) => ({STATE})(plot) !== before"
            page.wait_for_function(changed, arg=[plot.element_handle(), before], timeout=60_000)
            moved.append(slider.locator("label").inner_text().lower())
        expect(plot.locator(".main-svg").first).to_be_visible()
    assert page.locator(".pl-error").count() == 0
    assert MUST_MOVE.get(name, "") in " ".join(moved)


def test_solutions_are_folded_and_stay_so_when_run(lab):
    page = lab("05-grnn")
    page.locator(".pl-plot").first.wait_for(state="attached")
    solutions = page.evaluate(
        """jupyterapp.shell.currentWidget.content.widgets
        .filter(cell => cell.model.type === "code" && cell.model.getMetadata("tags")?.includes("solution"))
        .map(cell => cell.inputHidden && !cell.outputArea.node.checkVisibility())"""
    )
    assert solutions and all(solutions)
