import numpy as np
import pandas as pd
import pytest

from porolib.views import check, seal


@pytest.mark.parametrize(
    ("wanted", "answer", "words"),
    [
        (0.173, 0.1735, "Correct"),
        (0.173, pd.Series([0.173]), "Correct"),
        (0.173, ..., "Not answered"),
        (0.173, 17.3, "percentage (p.u.) where a fraction"),
        (17.3, 0.173, "fraction where a percentage"),
        (0.173, -0.173, "sign"),
        (3.41, 3.41**2, "missing square root"),
        (0.173, 0.827, "one minus"),
        (304.8, 1000, "metres to feet"),
        (0.173, 0.175, "close"),
        (0.173, np.nan, "NaN"),
        (0.173, 0.5, "**✗ Not yet.** *Hint:* Look again."),
        (0.173, "dunno", "in numbers"),
        (0.173, [[1], [1, 2]], "Give a number"),
        ([0.173, 0.2], 0.173, "has 2 values"),
        ([0.173, 0.2], [0.2, 0.173], "reverse order"),
        ("RHOB", " rhob", "Correct"),
        ("RHOB", "NPHI", "Not yet"),
        ({"RHOB", "NPHI"}, {"nphi", "RHOB"}, "Correct"),
        ({"RHOB", "NPHI"}, ["RHOB", "NPHI"], "Correct"),
        ({"RHOB", "NPHI"}, ["RHOB", "DT"], "Not yet"),
    ],
)
def test_feedback_names_the_slip_and_never_the_answer(capsys, wanted, answer, words):
    key = seal(wanted, 0.001)
    check(answer, key, hint="Look again.")
    said = capsys.readouterr().out
    assert words in said
    assert not any(part in (said + key).lower() for part in ("173", "17.3", "3.41", "304", "rhob"))
