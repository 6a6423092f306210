import jupytext
import pytest

from porolib.publish.chapters import content, tags
from porolib.publish.refresh import main


def test_refreshing_again_changes_no_byte(small_book):
    pair = sorted(small_book.glob("05-method.*"))
    before = [half.read_bytes() for half in pair]
    assert main([str(small_book / "05-method.py")]) == 0
    assert [half.read_bytes() for half in pair] == before


def test_solutions_and_prose_code_are_folded_in_lab(small_book):
    for cell in jupytext.read(small_book / "05-method.ipynb").cells:
        hidden = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert hidden == (tags(cell) in (["prose"], ["solution"]))


def test_an_edit_made_in_the_notebook_reaches_the_script_only_when_named(small_book, edit, capsys):
    script, notebook = small_book / "05-method.py", small_book / "05-method.ipynb"
    edit(notebook, "6 * 7", "6 * 9")
    assert content(jupytext.read(script)) != content(jupytext.read(notebook))
    assert main([str(small_book)]) == 1 and "differ" in capsys.readouterr().err
    assert "6 * 7" in script.read_text()
    assert main([str(notebook)]) == 0
    assert "6 * 9" in script.read_text() and "The result is 54." in notebook.read_text(encoding="utf-8")
    assert content(jupytext.read(script)) == content(jupytext.read(notebook))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x=[0, 1]", "x=[0, 1], line_colour='red'", "colour"),
        ("sign * slope", "1 / (3 - slope)", "ZeroDivisionError"),  # only at the slider's end
        ("6 * 7", "__import__('warnings').warn('careful')", "careful"),
    ],
)
def test_a_faulty_chapter_leaves_its_notebook_as_it_was(small_book, edit, capsys, old, new, message):
    before = (small_book / "05-method.ipynb").read_bytes()
    edit(small_book / "05-method.py", old, new)
    assert main([str(small_book / "05-method.py")]) == 1
    assert message in capsys.readouterr().err
    assert (small_book / "05-method.ipynb").read_bytes() == before
