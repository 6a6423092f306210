"""The two networks, drawn from a fitted model so that the picture is always the current architecture."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .figure import Figure
from .panels import Panel, legend_entry, panel
from .style import BLUE, GREY, INK, ORANGE, PAPER, colour, faded, plain

MOST_NEURONS = 20  # drawn in one layer; the rest become an ellipsis


class Layer(NamedTuple):
    """The neurons of a layer that are drawn: their numbers, and where."""

    size: int
    x: float
    shown: NDArray[np.intp]
    y: NDArray[np.float64]


def _layer(size: int, x: float, most: int = MOST_NEURONS) -> Layer:
    slots = min(size, most)
    y = ((slots - 1) / 2 - np.arange(slots)) * min(0.2, 1 / slots)
    if size <= most:
        return Layer(size, x, np.arange(size), y)
    return Layer(size, x, np.r_[np.arange(most - 2), size - 1], np.delete(y, -2))


def _links(at: Panel, left: Layer, right: Layer, chosen: NDArray[np.bool_], **props: Any) -> None:
    """The chosen links between two layers, as one trace."""
    i, j = np.nonzero(chosen)
    x = np.tile([left.x, right.x, np.nan], len(i))
    y = np.column_stack([left.y[i], right.y[j], np.full(len(i), np.nan)]).ravel()
    at[0].add_scatter(*at[1:], x=x, y=y, mode="lines", hoverinfo="skip", **{"showlegend": False} | props)


def _neurons(
    at: Panel, layer: Layer, title: str, tint: str, labels: Sequence[Any] = (), side: str = ""
) -> None:
    figure, row, col = at
    marker = {"size": min(24, 200 // len(layer.shown)), "color": PAPER, "line": {"color": tint, "width": 2}}
    dots = {"x": np.full(len(layer.y), layer.x), "y": layer.y, "marker": marker, "hoverinfo": "skip"}
    text = {"text": [plain(labels[n]) for n in layer.shown], "textposition": f"middle {side}"} if side else {}
    mode = "markers+text" if side else "markers"
    figure.add_scatter(row, col, mode=mode, showlegend=False, cliponaxis=False, **dots, **text)
    figure.add_annotation(row, col, x=layer.x, y=-0.52, yanchor="top", text=title, font_size=11)
    if len(layer.shown) < layer.size:
        figure.add_annotation(row, col, x=layer.x, y=layer.y[-2:].mean(), text="⋮")


def _frame(at: Panel) -> Figure:
    figure, row, col = at
    figure.update_xaxes(row, col, visible=False, fixedrange=True, range=[-0.32, 1.3])
    return figure.update_yaxes(row, col, visible=False, fixedrange=True, range=[-0.72, 0.54])


def _input_names(model: Any) -> Sequence[Any]:
    return getattr(model, "feature_names_in_", [f"x{n + 1}" for n in range(model.n_features_in_)])


def ffbp_diagram(model: Any, outputs: Sequence[str] | None = None, at: Panel | None = None) -> Figure:
    """A fitted `FFBP` of any depth. A link's colour is its weight's sign, and its width the weight's rank.

    `outputs` names the targets; a single one is taken to be porosity. Biases are not drawn.
    """
    at = panel(at, height=400)
    sizes = [model.n_features_in_, *(weights.shape[1] for weights in model.coefs_)]
    layers = [_layer(size, x) for size, x in zip(sizes, np.linspace(0, 1, len(sizes)), strict=True)]
    for (left, right), weights in zip(pairwise(layers), model.coefs_, strict=True):
        drawn = weights[np.ix_(left.shown, right.shown)]
        third = np.searchsorted(np.quantile(np.abs(drawn), [1 / 3, 2 / 3]), np.abs(drawn))
        for name, tint, signed in (
            ("Positive weight", BLUE, drawn >= 0),
            ("Negative weight", ORANGE, drawn < 0),
        ):
            for rank, width in ((2, 2.0), (1, 1.1), (0, 0.5)):
                if (chosen := signed & (third == rank)).any():
                    line = {"color": faded(tint, 0.75), "width": width}
                    _links(at, left, right, chosen, line=line, **legend_entry(at[0], name))
    _neurons(at, layers[0], f"Input<br>{sizes[0]}", INK, _input_names(model), "left")
    for layer in layers[1:-1]:
        _neurons(at, layer, f"Hidden<br>{layer.size} sigmoid", colour("FFBP"))
    outputs = outputs or (["φ"] if sizes[-1] == 1 else [f"y{n + 1}" for n in range(sizes[-1])])
    _neurons(at, layers[-1], f"Output<br>{sizes[-1]} linear", INK, outputs, "right")
    return _frame(at)


def grnn_diagram(model: Any, at: Panel | None = None) -> Figure:
    """A fitted `GRNN`: a pattern neuron for each training row, the sums S and D, and their ratio."""
    at = panel(at, height=400)
    inputs, patterns = _layer(model.n_features_in_, 0), _layer(len(model.targets_), 0.36, most=9)
    sums, output = _layer(2, 0.7), _layer(1, 1)
    grey = {"color": faded(GREY, 0.7), "width": 0.8}
    for left, right in ((inputs, patterns), (sums, output)):
        _links(at, left, right, np.ones((len(left.y), len(right.y)), dtype=bool), line=grey)
    for n, (name, tint) in enumerate((("Weight: that plug's porosity", BLUE), ("Weight: 1", ORANGE))):
        chosen = np.tile(np.arange(2) == n, (len(patterns.y), 1))
        _links(at, patterns, sums, chosen, line={"color": tint, "width": 1.2}, **legend_entry(at[0], name))
    _neurons(at, inputs, f"Input<br>{inputs.size}", INK, _input_names(model), "left")
    _neurons(at, patterns, f"Pattern<br>{patterns.size:,} plugs", colour("GRNN"))
    _neurons(at, sums, "Summation<br>2", INK, "SD", "center")
    _neurons(at, output, "Output<br>S / D", INK, ["φ"], "right")
    return _frame(at)
