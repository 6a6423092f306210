import pytest
from pypdf import PdfReader

from porolib import InputError
from porolib.publish.browser import chromium
from porolib.publish.pdf import build_pdf


@pytest.mark.browser
def test_the_pdf_has_every_chapter_with_its_figures_and_solutions(small_book):
    try:
        with chromium():
            pass
    except InputError as error:
        pytest.skip(str(error))
    sheets = [" ".join(page.extract_text().split()) for page in PdfReader(build_pdf(small_book)).pages]
    assert "Porosity from well logs" in sheets[0] and "10. The field" in sheets[0]
    method = next(sheet for sheet in sheets if sheet.startswith("5. The method"))
    assert "Figure 5.1." in method and "1.5" in method  # a tick label: the plot was drawn
    assert "sigma" not in method  # the maths was typeset
    assert "secret reason" in " ".join(sheets)


def test_a_missing_browser_is_explained_before_any_chapter_runs(small_book, monkeypatch):
    monkeypatch.setenv("POROLIB_CHROMIUM", str(small_book / "no such program"))
    with pytest.raises(InputError, match="Chromium did not start"):
        build_pdf(small_book)
    assert not (small_book / "_build").exists()
