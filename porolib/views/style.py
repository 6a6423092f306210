"""The look of every figure: one template, one colour per model, and a grid of panels to draw in."""

import html
import zlib
from collections.abc import Sequence
from typing import Any

from .figure import Figure, Props, merge, suffix

# The browser swaps these two for the page's text and background, so they suit the dark theme as well.
INK = "#222b33"
PAPER = "#fffffe"
GREY = "#8a9097"

# Okabe and Ito's colours for colour-blind readers, and one of Tol's; all show on white and on near-black.
BLUE, ORANGE, GREEN, RED = "#1a7fc1", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, OLIVE = "#cc79a7", "#56b4e9", "#999933"
PALETTE = (BLUE, ORANGE, GREEN, RED, PINK, SKY, OLIVE, GREY)

_MODELS = {
    "Default": GREEN,
    "GRNN": BLUE,
    "Tuned GRNN": SKY,
    "FFBP": RED,
    "Linear regression": ORANGE,
    "Density porosity": PINK,
    "Gradient boosting": OLIVE,
    "Core": INK,
    "Measured": INK,
    "Operator": GREY,
    "Truth": GREY,
    "One-step": RED,
    "Stacked": GREEN,
    "Unchained": BLUE,
}

_AXIS = {
    "automargin": True,
    "gridcolor": "rgba(128,136,144,0.18)",
    "linecolor": "rgba(128,136,144,0.6)",
    "tickcolor": "rgba(128,136,144,0.6)",
    "showline": True,
    "zeroline": False,
    "ticks": "outside",
    "ticklen": 3,
    "tickfont": {"size": 11},
    "title": {"standoff": 6, "font": {"size": 12}},
    "exponentformat": "power",
    "minorloglabels": "none",
}
TEMPLATE: Props = {
    "layout": {
        "font": {"family": "-apple-system, Segoe UI, Roboto, Arial, sans-serif", "size": 12, "color": INK},
        "colorway": list(PALETTE),
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 12, "t": 28, "b": 8},
        "legend": {"orientation": "h", "x": 0, "xref": "container", "y": 1, "yref": "container"}
        | {"yanchor": "top"},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
        "modebar": {"bgcolor": PAPER, "color": GREY, "activecolor": INK},
        "annotationdefaults": {"showarrow": False, "arrowcolor": GREY},
        "shapedefaults": {"line": {"color": GREY, "width": 1}},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    },
    "data": {"scatter": [{"line": {"width": 1.6}}]},
}


def colour(name: str) -> str:
    """The model's colour throughout the book. Any other name gets a colour that depends on it alone."""
    return _MODELS.get(name) or PALETTE[zlib.crc32(name.encode()) % len(PALETTE)]


def faded(hex_colour: str, opacity: float = 0.2) -> str:
    """A see-through version of a colour, for bands and fills."""
    red, green, blue = bytes.fromhex(hex_colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: object) -> str:
    """A user's text, such as a well's name, made safe for plotly, which reads tags in its labels."""
    return html.escape(str(text), quote=False)


def _domains(sizes: Sequence[float], gap: float) -> list[list[float]]:
    """Split 0 to 1 in proportion to `sizes`, with `gap` between the parts."""
    unit = (1 - gap * (len(sizes) - 1)) / sum(sizes)
    starts = [sum(sizes[:i]) * unit + i * gap for i in range(len(sizes))]
    return [[round(a, 4), round(a + size * unit, 4)] for a, size in zip(starts, sizes, strict=True)]


def _downwards(sizes: Sequence[float], gap: float) -> list[list[float]]:
    return _domains(sizes[::-1], gap)[::-1]


def new_figure(
    rows: int = 1,
    cols: int = 1,
    *,
    height: int = 360,
    titles: Sequence[str] = (),
    widths: Sequence[float] | None = None,
    heights: Sequence[float] | None = None,
    shared_x: bool = False,
    shared_y: bool = False,
    square: bool | Sequence[int] = False,
    **layout: Any,
) -> Figure:
    """An empty grid of panels, numbered from 1 along the rows; other keywords go to the layout.

    `shared_y` gives each row one vertical axis, as log tracks have. Without it, panels that stand side by
    side move into one column on a narrow screen. `square` gives all panels, or those numbered, equal scales.
    """
    figure = Figure(rows, cols)
    across = _domains(widths or [1] * cols, 0.02 if shared_y else 0.11)
    down = _downwards(heights or [1] * rows, ((16 if shared_x else 60) + (24 if titles else 0)) / height)
    panels = range(1, rows * cols + 1)
    squares = panels if square is True else square or ()
    for panel in panels:
        row, col = divmod(panel - 1, cols)
        n = suffix(panel)
        x: Props = {"anchor": f"y{n}", "domain": across[col]}
        y: Props = {"anchor": f"x{n}", "domain": down[row]}
        if shared_x and row < rows - 1:
            x |= {"matches": f"x{suffix((rows - 1) * cols + col + 1)}", "showticklabels": False}
        if shared_y and col:
            y |= {"matches": f"y{suffix(row * cols + 1)}", "showticklabels": False, "ticks": ""}
        if panel in squares:
            x |= {"constrain": "domain"}
            y |= {"constrain": "domain", "scaleanchor": f"x{n}"}
        figure.layout |= {f"xaxis{n}": x, f"yaxis{n}": y}
        if panel <= len(titles):
            place = {"x": 0.5, "y": 1, "xref": "x domain", "yref": "y domain", "yanchor": "bottom"}
            figure.add_annotation(row + 1, col + 1, text=titles[panel - 1], showarrow=False, **place)
    if cols > 1 and not shared_y and not shared_x:
        figure.layout["meta"] = {"narrow": _one_column(rows * cols)}
    merge(figure.layout, {"height": height, **layout})
    return figure


def _one_column(panels: int) -> Props:
    """The layout changes that stack the panels, which plots.js applies on a narrow screen."""
    height = 320 * panels
    changes: Props = {"height": height}
    for panel, domain in enumerate(_downwards([1] * panels, 80 / height), 1):
        changes |= {f"xaxis{suffix(panel)}": {"domain": [0, 1]}, f"yaxis{suffix(panel)}": {"domain": domain}}
    return changes
