import numpy as np
import pandas as pd
import pytest

from porolib.datasets.sandstone import simulate_well
from porolib.views.tracks import log_tracks


@pytest.fixture(scope="module")
def well():
    return simulate_well("D")


def traces(figure):
    return {trace["name"]: trace for trace in figure.data}


def test_the_trades_conventions(well):
    logs, (rock, plugs) = well
    phi = rock["porosity"]
    figure = log_tracks(
        logs, plugs, {"GRNN": phi}, (phi - 0.02, phi + 0.02), flags=rock[["washout", "stuck"]]
    )
    layout, drawn = figure.to_plotly().layout, traces(figure)
    axis = {name: layout[trace["xaxis"].replace("x", "xaxis")] for name, trace in drawn.items()}
    assert layout.yaxis.range == (logs.index.max(), logs.index.min())
    assert layout.yaxis5.matches == "y"
    assert axis["NPHI"].overlaying == drawn["RHOB"]["xaxis"]
    assert (axis["RHOB"].range, axis["NPHI"].range) == ((1.95, 2.95), (0.45, -0.15))
    assert axis["RT"].type == "log"
    np.testing.assert_allclose(drawn["Core"]["y"], plugs["log_depth"])
    np.testing.assert_allclose(drawn["GRNN"]["x"], 100 * phi)
    assert [(shape.name, shape.path.count("M")) for shape in layout.shapes] == [("washout", 2)]


@pytest.mark.parametrize("kept", [[], ["NPHI"], ["CALI", "RT"], ["BS"]])
def test_only_curves_that_exist_get_a_track(well, kept):
    logs = well[0][kept].assign(DT=np.nan)
    figure = log_tracks(logs, curves=["CALI", "NPHI", "DT", "RT", "BS"])
    figure.to_plotly()
    assert list(traces(figure)) == kept


def test_a_window_draws_only_what_is_in_it(well):
    logs, (rock, plugs) = well
    tops = pd.DataFrame({"zone": ["above", "here"], "top": [2300, 2500], "base": [2500, 2700]})
    figure = log_tracks(logs, plugs, {"GRNN": rock["porosity"]}, tops=tops, depths=(2565, 2570))
    assert all(min(trace["y"]) >= 2565 and max(trace["y"]) <= 2570 for trace in figure.data)
    assert [note["text"] for note in figure.layout["annotations"]] == ["here"]


def test_users_text_stays_text(well):
    name = "<b>x</b>"
    logs = well[0].rename(columns={"GR": name})
    tops = pd.DataFrame({"zone": [name], "top": [2400], "base": [2500]})
    options = {"curves": [name], "units": {name: name}, "flags": logs[[name]] > 50, "tops": tops}
    figure = log_tracks(logs, predictions={name: logs["NPHI"]}, title=name, **options)
    assert "<b>" not in repr([figure.layout, [trace["name"] for trace in figure.data]])
    assert figure.layout["title"]["text"] == "&lt;b&gt;x&lt;/b&gt;"
