import base64
import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest
from plotly import graph_objects as go

from porolib.views import new_figure
from porolib.views.embed import figure_html


def unpack(html):
    packed = json.loads(gzip.decompress(base64.b64decode(re.search('data-states="(.*?)"', html)[1])))

    def resolve(value):
        if isinstance(value, dict):
            return (
                resolve(packed["pool"][value["$"]]) if "$" in value else {k: resolve(value[k]) for k in value}
            )
        return [resolve(item) for item in value] if isinstance(value, list) else value

    return resolve(packed["states"])


@pytest.mark.parametrize(
    ("values", "tolerance"),
    [
        (3800 + 0.1524 * np.arange(9000), {"abs": 0.005}),  # depth
        (np.geomspace(1e-9, 1e4, 50), {"rel": 5e-4, "abs": 0}),  # a logarithmic axis
        (np.linspace(2.650, 2.651, 50), {"abs": 1e-6}),  # a narrow range
        (np.zeros(50), {"abs": 0}),
    ],
)
def test_rounding_is_finer_than_a_screen(values, tolerance):
    (state,) = unpack(figure_html([new_figure().add_scatter(x=values)], ""))
    assert state["data"][0]["x"] == pytest.approx(values, **tolerance)


@pytest.mark.parametrize("make", [new_figure, go.Figure])
def test_gaps_words_and_grids_survive(make):
    figure = make().add_scatter(x=pd.Series([1, np.nan, np.inf]), y=pd.Index(["a", "b", "c"]))
    figure.add_trace({"type": "heatmap", "z": np.array([[1, np.nan]])})
    line, grid = unpack(figure_html([figure], ""))[0]["data"]
    assert (line["x"], line["y"], grid["z"]) == ([1, None, None], ["a", "b", "c"], [[1, None]])


def test_states_cost_only_what_changes():
    log = np.random.default_rng(0).random(5000)
    figures = [new_figure().add_scatter(x=log).add_scatter(x=[n]) for n in range(100)]
    html = figure_html(figures, "")
    assert len(html) < 1.3 * len(figure_html(figures[:1], ""))
    assert [state["data"][1]["x"] for state in unpack(html)] == [[n] for n in range(100)]
