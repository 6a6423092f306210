import jupytext
import pytest

from porolib import InputError
from porolib.publish.chapters import content
from porolib.publish.copies import copy_book
from porolib.publish.site import build_site


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_copy_is_the_book_without_what_was_built(small_book, tmp_path):
    expected = files(small_book)
    (small_book / "_build").mkdir()
    (small_book / "_build" / "old.html").touch()
    assert copy_book(tmp_path / "copy", book=small_book)
    assert files(tmp_path / "copy") == expected


def test_copying_again_keeps_edits_and_deletions(small_book, tmp_path):
    copy = tmp_path / "copy"
    copy_book(copy, book=small_book)
    (copy / "05-method.py").write_text("mine")
    (copy / "10-field.py").unlink()
    before = files(copy)
    assert not copy_book(copy, book=small_book)
    assert files(copy) == before


def test_a_file_of_the_same_name_stops_the_copy_before_it_starts(small_book, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "index.py").write_text("mine")
    with pytest.raises(InputError, match=r"index\.py"):
        copy_book(tmp_path / "work", book=small_book)
    assert list(files(tmp_path / "work").values()) == [b"mine"]


def test_no_solution_is_left_in_a_student_copy_or_its_site(small_book, tmp_path):
    copy = tmp_path / "class"
    copy_book(copy, student=True, book=small_book)
    assert not copy_book(copy, book=small_book)  # a later plain `porolib book` brings none back
    build_site(copy)
    ours = {name: data for name, data in files(copy).items() if "_static" not in name.parts}
    assert b"secret" in (small_book / "05-method.ipynb").read_bytes()
    assert [name for name, data in ours.items() if b"secret" in data] == []
    script, notebook = (jupytext.read(copy / f"05-method{half}") for half in (".py", ".ipynb"))
    assert content(script) == content(notebook) and "answer = ..." in script.cells[-1].source


def test_a_folder_with_solutions_is_refused_as_a_student_copy(small_book):
    before = files(small_book)
    with pytest.raises(InputError, match="with solutions"):
        copy_book(small_book, student=True)
    assert files(small_book) == before
