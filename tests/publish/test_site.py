import nbformat
import pytest

from porolib import InputError
from porolib.publish import execute
from porolib.publish.site import build_site, run_chapters


def run(book):
    lines = []
    run_chapters(book, book / "_build" / "cache", lines.append)
    return dict(line.split(": ", 1) for line in lines)


def test_the_pages_of_a_book_built_offline(small_book, visit):
    site = build_site(small_book).parent

    page = visit(site / "05-method.html")
    text = page.inner_text("article")
    assert text.startswith("5. The method") and "Figure 5.1. A line." in text
    assert "The result is 42." in text and "unseen_code" not in page.content()
    assert "secret" not in text
    page.get_by_text("Solution", exact=True).click()
    assert all(f"secret{part}" in page.inner_text("article") for part in ("_code", " output", " reason"))

    line = "document.querySelector('.pl-plot').data[0].y[1]"
    assert page.evaluate(line) == 2
    page.get_by_label("slope").press("ArrowRight")
    page.get_by_label("sign").select_option("down")
    page.wait_for_function(f"{line} === -3")

    recorded = visit(site / "10-field.html").inner_text("article")
    for words in ("Recorded results", "porolib fetch", "POROLIB_DATA", "Table 10.1.", "0.125", "946 plugs"):
        assert words in recorded

    download = nbformat.read(site / "_sources" / "05-method.ipynb", 4)
    assert download.cells == nbformat.read(small_book / "05-method.ipynb", 4).cells


def test_only_what_changed_runs_again(small_book, edit, monkeypatch, tmp_path):
    assert run(small_book)["05-method"] == "ran"
    edit(small_book / "05-method.py", "A width", "The width")
    assert run(small_book)["05-method"] == "unchanged"
    edit(small_book / "05-method.py", "6 * 7", "6 * 8")
    assert {"05-method": "ran", "index": "unchanged"}.items() <= run(small_book).items()

    monkeypatch.setattr(execute, "shipped", lambda _: tmp_path / "data")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "well.las").write_text("other readings")
    assert run(small_book)["05-method"] == "ran"


@pytest.mark.parametrize("half", [".py", ".ipynb"])
def test_an_edit_to_either_half_of_a_pair_is_built(small_book, edit, half):
    edit(small_book / f"05-method{half}", "6 * 7", "6 * 9")
    assert "The result is 54." in str(run_chapters(small_book, small_book / "cache", print)["05-method"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("6 * 7", "6 / 0", "ZeroDivisionError"), ("20 / 100", "20", "solution fails its own check")],
)
def test_a_failing_chapter_fails_the_build(small_book, edit, old, new, message):
    edit(small_book / "05-method.py", old, new)
    with pytest.raises(InputError, match=f"(?s)05-method.*{message}"):
        build_site(small_book)


def test_a_real_data_chapter_that_fails_with_its_data_at_hand_is_not_recorded(small_book, edit, monkeypatch):
    monkeypatch.setattr("porolib.datasets.available", lambda name: True)
    edit(small_book / "10-field.py", "1 / 8", "1 / 0")
    with pytest.raises(InputError, match="10-field failed"):
        build_site(small_book)


def test_a_deleted_chapter_is_left_out_but_a_wrong_link_fails_and_keeps_the_last_site(small_book, edit):
    for half in small_book.glob("05-method.*"):
        half.unlink()
    index = build_site(small_book)
    before = index.read_text(encoding="utf-8")
    assert "See the method and" in before

    edit(small_book / "index.py", "10-field", "10-feild")
    with pytest.raises(InputError, match="10-feild"):
        build_site(small_book)
    assert index.read_text(encoding="utf-8") == before


@pytest.mark.parametrize("name", ["05-method.ipynb", "toc.toml"])
def test_a_damaged_file_is_named(small_book, name):
    (small_book / name).write_text('{"cells": [')
    with pytest.raises(InputError, match=name):
        build_site(small_book)
