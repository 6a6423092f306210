import numpy as np
import pandas as pd
import pytest

import porolib as pl
from porolib.views.diagrams import ffbp_diagram, grnn_diagram

X = pd.DataFrame(np.random.default_rng(0).random((30, 3)), columns=["RHOB", "NPHI", "<DT>"])


def neurons(figure):
    return [len(trace.x) for trace in figure.data if "markers" in trace.mode]


@pytest.mark.parametrize("hidden", [(1,), (10,), (5, 4, 2)])
def test_every_neuron_and_every_weight_is_drawn_with_its_sign(hidden):
    model = pl.FFBP(hidden, max_iter=2).fit(X, X["RHOB"])
    figure = ffbp_diagram(model).to_plotly()
    assert neurons(figure) == [3, *hidden, 1]
    weights = np.concatenate([layer.ravel() for layer in model.coefs_])
    for name, count in (("Positive weight", (weights >= 0).sum()), ("Negative weight", (weights < 0).sum())):
        assert sum(len(trace.x) // 3 for trace in figure.select_traces({"name": name})) == count


def test_a_wide_layer_is_abridged_and_labelled_with_its_size():
    figure = ffbp_diagram(pl.FFBP(50, max_iter=1).fit(X, X.iloc[:, :2])).to_plotly()
    assert neurons(figure) == [3, 19, 2]
    assert {"⋮", "Hidden<br>50 sigmoid"} <= {note.text for note in figure.layout.annotations}


def test_grnn_has_a_pattern_for_each_plug():
    figure = grnn_diagram(pl.GRNN().fit(X[:6], X["RHOB"][:6])).to_plotly()
    assert neurons(figure) == [3, 6, 2, 1]
    assert ("RHOB", "NPHI", "&lt;DT&gt;") in [trace.text for trace in figure.data]
