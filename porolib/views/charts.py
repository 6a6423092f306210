"""Line charts and dot or bar charts with error bars, and the two that training calls for."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .figure import Figure
from .panels import Panel, legend_entry, panel
from .style import GREY, PALETTE, PAPER, colour, plain


def _colours(names: Sequence[Any]) -> list[str]:
    """Each name's own colour, unless two would be alike."""
    own = [colour(str(name)) for name in names]
    return own if len(set(own)) == len(own) else [PALETTE[n % len(PALETTE)] for n in range(len(own))]


def line_chart(
    lines: Mapping[str, pd.Series] | pd.DataFrame,
    x_title: str,
    y_title: str,
    *,
    log_x: bool = False,
    log_y: bool = False,
    y_range: tuple[float, float] | None = None,
    marks: Mapping[str, float] | None = None,
    colours: Sequence[str] | None = None,
    dotted: Sequence[str] = (),
    markers: bool = False,
    at: Panel | None = None,
) -> Figure:
    """Each named series against its index. `marks` are labelled vertical lines; `dotted` names series."""
    figure, row, col = panel(at)
    series = dict(lines.items())
    for (name, line), tint in zip(series.items(), colours or _colours(list(series)), strict=True):
        look = {"color": tint, "dash": "dot" if name in dotted else "solid", "width": 2}
        mode, entry = "lines+markers" if markers else "lines", legend_entry(figure, plain(name))
        figure.add_scatter(row, col, x=line.index, y=line, mode=mode, line=look, **entry)
    for n, (label, x) in enumerate((marks or {}).items()):
        figure.add_vline(x, row, col, line_dash="dash")
        # Unlike shapes, annotations take their place on a logarithmic axis as a logarithm.
        place = {"x": np.log10(x) if log_x else x, "y": 1 - 0.09 * n, "yref": "y domain", "yanchor": "top"}
        figure.add_annotation(row, col, text=plain(label), font_size=11, bgcolor=PAPER, **place)
    logarithmic = {"type": "log", "minorloglabels": "complete", "exponentformat": "none"}
    figure.update_xaxes(row, col, title=plain(x_title), **logarithmic if log_x else {})
    figure.update_yaxes(row, col, title=plain(y_title), **logarithmic if log_y else {})
    if y_range:
        figure.update_yaxes(row, col, range=list(np.log10(y_range) if log_y else y_range))
    return figure


def dot_chart(
    values: pd.Series | pd.DataFrame,
    x_title: str,
    low: pd.Series | pd.DataFrame | None = None,
    high: pd.Series | pd.DataFrame | None = None,
    *,
    bars: bool = False,
    reference: float | None = None,
    colours: Sequence[str] | None = None,
    at: Panel | None = None,
) -> Figure:
    """One row for each label, with error bars from `low` to `high`; a DataFrame's columns sit side by side.

    `bars` draws bars from zero instead of dots, and `reference` a vertical line. `colours` go by column,
    or by row for a Series: `[colour(name) for name in values.index]` suits a Series of models.
    """
    table = pd.DataFrame(values)
    count, single = table.shape[1], isinstance(values, pd.Series)
    figure, row, col = panel(at, height=110 + len(table) * (16 + 12 * count))
    tints: Sequence[Any] = [colours or PALETTE[0]] if single else colours or _colours(list(table.columns))
    for n, ((name, column), tint) in enumerate(zip(table.items(), tints, strict=True)):
        trace: dict[str, Any] = {
            "x": column,
            "y": np.arange(len(table)) + 0.7 * (n - (count - 1) / 2) / count,
        }
        trace |= {"marker": {"color": tint}, "hovertemplate": "%{x:.3~g}"}
        trace |= {"name": "", "showlegend": False} if single else legend_entry(figure, plain(name))
        if low is not None and high is not None:
            below, above = (pd.DataFrame(end).reindex(table.index).iloc[:, n] for end in (low, high))
            whisker = {"color": GREY if single or bars else tint, "thickness": 1.5, "width": 3}
            trace["error_x"] = {"array": above - column, "arrayminus": column - below, **whisker}
        if bars:
            figure.add_bar(row, col, orientation="h", width=0.7 / count, **trace)
        else:
            figure.add_scatter(row, col, mode="markers", **trace, marker_size=9)
    if reference is not None:
        figure.add_vline(reference, row, col, line_dash="dash")
    rows = {"tickvals": list(range(len(table))), "ticktext": [plain(label) for label in table.index]}
    figure.update_yaxes(row, col, range=[len(table) - 0.5, -0.5], showgrid=count == 1 and not bars, **rows)
    return figure.update_xaxes(row, col, title=plain(x_title)).update_layout(barmode="overlay")


def loss_curves(curves: Mapping[str, ArrayLike], at: Panel | None = None, **options: Any) -> Figure:
    """Each named `FFBP.loss_curve_` against the steps taken. Options are those of `line_chart`."""
    # A logarithmic axis has no zero, so the untrained network stands at half a step.
    lines = {name: pd.Series(np.asarray(curve)).rename({0: 0.5}) for name, curve in curves.items()}
    at = panel(at)
    line_chart(lines, "Training step", "MSE of scaled porosity", log_x=True, log_y=True, at=at, **options)
    steps = [1, 10, 100, 1000, 10_000]
    return at[0].update_xaxes(*at[1:], tickvals=[0.5, *steps], ticktext=["0", *map(str, steps)])


def sigma_curves(
    sigmas: ArrayLike, rmse: Mapping[str, ArrayLike], at: Panel | None = None, **options: Any
) -> Figure:
    """Each named series of RMSE, in porosity units, against sigma. Options are those of `line_chart`."""
    lines = {name: pd.Series(np.asarray(errors), np.asarray(sigmas)) for name, errors in rmse.items()}
    at = panel(at)
    line_chart(lines, "σ (on inputs scaled to 0–1)", "RMSE (p.u.)", log_x=True, at=at, **options)
    # Named one by one, since plotly sets its own ticks at 2 and 5 in smaller type than those at 1.
    ticks = [f"{step * 10.0**power:g}" for power in range(-4, 3) for step in (1, 2, 5)]
    return at[0].update_xaxes(*at[1:], tickvals=list(map(float, ticks)), ticktext=ticks)
