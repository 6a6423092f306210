"""Log tracks as the trade draws them: depth runs down, and every porosity scale rises to the left."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .figure import Figure, Props, suffix
from .panels import Panel, legend_entry, panel
from .style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    OLIVE,
    ORANGE,
    PAPER,
    PINK,
    RED,
    SKY,
    colour,
    faded,
    new_figure,
    plain,
)
from .thinning import band_outline, intervals, thin_curve


class Scale(NamedTuple):
    """A curve's unit, colour, and the values at the left and right edges of its track."""

    unit: str
    colour: str
    left: float
    right: float


SCALES = {
    "GR": Scale("API", GREEN, 0, 160),
    "CALI": Scale("in", GREY, 6, 18),
    "RHOB": Scale("g/cm³", RED, 1.95, 2.95),
    "NPHI": Scale("v/v", BLUE, 0.45, -0.15),  # in water-filled limestone the two curves coincide
    "DT": Scale("µs/ft", PINK, 140, 40),
    "RT": Scale("ohm.m", INK, 0.1, 1000),
}
SHARES_WITH = {"CALI": "GR", "NPHI": "RHOB"}
FLAG_COLOURS = (ORANGE, PINK, SKY, OLIVE, GREY, RED, BLUE, GREEN)
MOST_POINTS = 4000  # of one curve
Band = tuple[pd.Series, pd.Series]


def _scale(name: str, curve: pd.Series, unit: str) -> Scale:
    """The usual scale, widened for hot shale or a big hole; for an unknown curve, what holds most of it."""
    low, high = curve[np.isfinite(curve)].quantile([0.005, 0.995]).fillna(0)
    if name not in SCALES:
        margin = 0.1 * (high - low) or 1
        return Scale(plain(unit), OLIVE, low - margin, high + margin)
    scale = SCALES[name]
    step = {"GR": 40, "CALI": 4}.get(name)
    if step and high > scale.right:
        return scale._replace(right=scale.right + step * np.ceil((high - scale.right) / step))
    return scale


def _axis(name: str, scale: Scale) -> Props:
    """Ticks stay clear of a track's edges, where they would run into the next track's."""
    axis: Props = {"range": [scale.left, scale.right], "fixedrange": True, "tickangle": 0, "nticks": 4}
    if name == "RT":
        axis |= {"type": "log", "range": np.log10(axis["range"]).tolist(), "tickvals": [1, 10, 100]}
    elif name == "DT":
        axis["tickvals"] = [120, 90, 60]
    elif name in SCALES:
        axis["tickvals"] = np.linspace(scale.left, scale.right, 5)[1:-1].round(2).tolist()
    title = {"text": f"{plain(name)}<br>{scale.unit}", "font": {"color": scale.colour}}
    return axis | {"title": title, "tickfont": {"color": scale.colour}}


def _line(curve: pd.Series, name: str, most: int | None, **line: Any) -> Props:
    values, depth = thin_curve(curve, most)
    hover = "%{x:.4~g} at %{y:.2f}"
    return {"x": values, "y": depth, "mode": "lines", "name": name, "line": line, "hovertemplate": hover}


def _plug_depths(core: pd.DataFrame) -> pd.Series:
    return core["log_depth" if "log_depth" in core else "depth"]


def porosity_track(
    core: pd.DataFrame | None = None,
    predictions: Mapping[str, pd.Series] | None = None,
    band: Band | None = None,
    *,
    band_name: str = "80% interval",
    depths: tuple[float, float] | None = None,
    most: int | None = MOST_POINTS,
    at: Panel | None = None,
) -> Figure:
    """Porosity curves, a band about the first of them, and core as dots. All are given as fractions."""
    figure, row, col = panel(at, height=520)
    curves = {name: 100 * curve.loc[slice(*depths or [None])] for name, curve in (predictions or {}).items()}
    highest = [30.0, *(curve.quantile(0.995) for curve in curves.values())]
    if band is not None:
        low, high = (100 * side.loc[slice(*depths or [None])] for side in band)
        x, y = band_outline(low, high, most or 2 * MOST_POINTS)
        fill = {"fill": "toself", "fillcolor": faded(colour(next(iter(curves), "Default")), 0.25)}
        entry = legend_entry(figure, plain(band_name))
        figure.add_scatter(row, col, x=x, y=y, mode="lines", line_width=0, hoverinfo="skip", **fill, **entry)
        highest.append(high.quantile(0.995))
    for name, curve in curves.items():
        line = _line(curve, name, most, color=colour(name), width=1.2)
        figure.add_trace(line | legend_entry(figure, plain(name)), row, col)
    if core is not None and len(core):
        highest.append(100 * core["porosity"].max())
        core = core[_plug_depths(core).between(*depths)] if depths else core
        dots = {"x": 100 * core["porosity"], "y": _plug_depths(core), "mode": "markers"}
        dots |= {"marker": {"color": colour("Core"), "size": 3 if len(core) > 250 else 4.5}}
        dots |= {"hovertemplate": "%{x:.1f} p.u. at %{y:.2f}", **legend_entry(figure, "Core")}
        figure.add_trace(dots, row, col)
    edge = min(5 * np.ceil(np.nanmax(highest) / 5 + 0.2), 100)
    ticks = list(range(0, int(edge), 10 if edge <= 50 else 20))
    figure.update_xaxes(row, col, title="Porosity (p.u.)", range=[edge, -2], tickvals=ticks, tickangle=0)
    view = {"range": depths[::-1]} if depths else {"autorange": "reversed"}
    return figure.update_yaxes(row, col, title="Depth (m)", tickformat="~f", **view)


def _shade(figure: Figure, flags: pd.DataFrame) -> None:
    """One shape for each kind of flag, across every track: a shape for each interval would be slow."""
    for n, (name, flag) in enumerate(flags.items()):
        if path := "".join(f"M0,{top:.2f}H1V{base:.2f}H0Z" for top, base in intervals(flag)):
            tint = FLAG_COLOURS[n % len(FLAG_COLOURS)]
            look: Props = {"fillcolor": faded(tint, 0.25), "line": {"color": faded(tint, 0.4), "width": 0.5}}
            look |= {"name": plain(name), "showlegend": True}
            figure.add_shape(type="path", path=path, xref="paper", layer="below", **look)


def _mark_tops(figure: Figure, tops: pd.DataFrame, top: float, base: float) -> None:
    shown = tops[(tops["top"] < base) & ~(tops["base"] <= top)]
    for zone, depth in zip(shown["zone"], shown["top"].clip(lower=top), strict=True):
        figure.add_shape(type="line", xref="paper", x0=0, x1=1, y0=depth, y1=depth, line_dash="dot")
        label: Props = {"text": plain(zone), "font_size": 10, "bgcolor": PAPER, "opacity": 0.85}
        figure.add_annotation(xref="paper", x=1, xanchor="right", y=depth, yanchor="top", **label)


def log_tracks(
    logs: pd.DataFrame,
    core: pd.DataFrame | None = None,
    predictions: Mapping[str, pd.Series] | None = None,
    band: Band | None = None,
    *,
    curves: Sequence[str] = tuple(SCALES),
    units: Mapping[str, str] | None = None,
    flags: pd.DataFrame | None = None,
    tops: pd.DataFrame | None = None,
    depths: tuple[float, float] | None = None,
    band_name: str = "80% interval",
    title: str = "",
    height: int = 640,
    most: int | None = MOST_POINTS,
) -> Figure:
    """The `curves` that the well has, side by side, then a porosity track if there is anything to put in it.

    `core` is drawn at its `log_depth` if it has one. `predictions` and `band` (low, high) are fractions by
    depth. Each boolean column of `flags` shades its intervals; `tops` has `zone`, `top` and `base`; `units`
    labels curves that have no usual scale; `depths` is the (top, base) to show. Curves are thinned to about
    `most` points. With `most=None`, for widgets, all are sent and the browser thins them to suit the zoom.
    """
    shown = logs.loc[slice(*depths or [None])]
    present = [name for name in dict.fromkeys(curves) if name in shown and shown[name].notna().any()]
    tracks = [name for name in present if SHARES_WITH.get(name) not in present]
    porosity = bool(predictions) or band is not None or (core is not None and len(core) > 0)
    widths = [1.3 if name == "RHOB" else 1.0 for name in tracks] + [1.7] * porosity or [1.0]
    figure = new_figure(1, len(widths), widths=widths, shared_y=True, height=height)
    narrow = {}
    for n, name in enumerate(present):
        scale = _scale(name, shown[name], (units or {}).get(name, ""))
        axis = _axis(name, scale)
        line = _line(shown[name], plain(name), most, color=scale.colour, width=1) | {"showlegend": False}
        if name in tracks:
            number = tracks.index(name) + 1
            figure.add_trace(line, 1, number)
            axis["side"] = "top"
        else:  # a second curve in a track has its scale at the foot
            number, col = len(widths) + 1 + n, tracks.index(SHARES_WITH[name]) + 1
            figure.add_trace(line | {"xaxis": f"x{number}"}, 1, col)
            axis |= {"overlaying": f"x{suffix(col)}", "anchor": f"y{suffix(col)}", "showgrid": False}
        figure.update_layout({f"xaxis{suffix(number)}": axis})
        if "tickvals" in axis:
            narrow[f"xaxis{suffix(number)}"] = {"tickvals": [axis["tickvals"][0], axis["tickvals"][-1]]}
    if porosity:
        last = (figure, 1, len(widths))
        porosity_track(core, predictions, band, band_name=band_name, depths=depths, most=most, at=last)
        figure.update_xaxes(1, len(widths), title="Porosity<br>p.u.", side="top", fixedrange=True)
    top, base = depths or (shown.index.min(), shown.index.max())
    figure.update_yaxes(range=[base, top], autorange=False, title=None, mirror=True, tickformat="~f")
    figure.update_yaxes(1, 1, title="Depth (m)").update_xaxes(mirror=True)
    if flags is not None:
        _shade(figure, flags.loc[top:base])
    if tops is not None:
        _mark_tops(figure, tops, top, base)
    if title:
        place = {"x": 0.5, "y": 1, "yanchor": "top", "pad_t": 4, "font_size": 14}
        figure.update_layout(title={"text": plain(title), **place})
    legend = {"y": 0, "yanchor": "bottom"}
    return figure.update_layout(margin_t=84 if title else 60, legend=legend, meta={"narrow": narrow})
