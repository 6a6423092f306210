"""Small made-up files."""

import openpyxl
import pytest


@pytest.fixture
def save(tmp_path):
    """`save("a.csv", text)` writes a file and gives its path. A dict of sheets makes a workbook."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def las(save):
    """`las("DEPT.M GR.GAPI", rows)` writes a LAS 2.0 file; `rows` is text or a list of rows."""

    def write(curves, rows, name="heron.las", well="HERON-7", header=""):
        if not isinstance(rows, str):
            rows = "\n".join(" ".join(str(float(value)) for value in row) for row in rows)
        definitions = "".join(f"{curve} : about {curve[:2]}\n" for curve in curves.split())
        head = f"~Version\nVERS. 2.0 :\nWRAP. NO :\n~Well\nNULL. -999.25 :\nWELL. {well} : name\n{header}"
        return save(name, f"{head}~Curve\n{definitions}~A\n{rows}\n")

    return write
