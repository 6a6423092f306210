"""Where a chart is drawn: in a figure of its own, or in one panel of a larger one."""

from typing import Any

from .figure import Figure
from .style import new_figure

Panel = tuple[Figure, int, int]  # a figure, and a row and a column of it


def panel(at: Panel | None, **layout: Any) -> Panel:
    """`at`, or else the only panel of a new figure with this layout."""
    return at or (new_figure(**layout), 1, 1)


def legend_entry(figure: Figure, name: str) -> dict[str, Any]:
    """Trace properties that list `name` once in the legend, however many panels draw it."""
    listed = any(trace.get("legendgroup") == name for trace in figure.data)
    return {"name": name, "legendgroup": name, "showlegend": not listed}
