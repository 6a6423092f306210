"""A plotly figure kept as plain dictionaries.

plotly's own classes validate every property as it is set, which costs tens of milliseconds a figure: the
whole budget of a slider move. `Figure` takes the same calls and validates only when asked.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Self

Props = dict[str, Any]
_ONE_WORD = ("error_x", "error_y", "paper_bgcolor", "plot_bgcolor")


def merge(target: Props, props: Mapping[str, Any]) -> Props:
    """Update `target` as plotly does: nested dictionaries merge, and `line_color` means `line.color`."""
    for key, value in props.items():
        head = next((word for word in _ONE_WORD if key.startswith(word)), key.partition("_")[0])
        if head != key:
            value = {key[len(head) + 1 :]: value}
        elif head == "title" and isinstance(value, str):
            value = {"text": value}
        if isinstance(value, Mapping):
            old = target.get(head)
            target[head] = merge(old if isinstance(old, dict) else {}, value)
        elif value is None:
            target.pop(head, None)
        else:
            target[head] = value
    return target


def suffix(panel: int) -> str:
    """What plotly appends to the axis names of a panel, counted from 1: "", "2", "3"..."""
    return "" if panel == 1 else str(panel)


class Figure:
    """A grid of panels. `row` and `col` count from 1; axes, lines and bands default to every panel."""

    def __init__(self, rows: int = 1, cols: int = 1) -> None:
        self.rows, self.cols = rows, cols
        self.data: list[Props] = []
        self.layout: Props = {}

    def _panels(self, row: int | None, col: int | None) -> Iterator[str]:
        if not (1 <= (row or 1) <= self.rows and 1 <= (col or 1) <= self.cols):
            raise IndexError(f"a figure of {self.rows} by {self.cols} panels has no row {row}, col {col}")
        for r in [row] if row else range(1, self.rows + 1):
            for c in [col] if col else range(1, self.cols + 1):
                yield suffix((r - 1) * self.cols + c)

    def add_trace(self, trace: Any, row: int | None = None, col: int | None = None) -> Self:
        """Add a trace given as a dictionary or as a `plotly.graph_objects` trace."""
        n = next(self._panels(row, col))
        props = trace if isinstance(trace, Mapping) else trace.to_plotly_json()
        self.data.append(merge({"type": "scatter", "xaxis": f"x{n}", "yaxis": f"y{n}"}, props))
        return self

    def add_scatter(self, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.add_trace(props, row, col)

    def add_bar(self, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.add_trace({"type": "bar", **props}, row, col)

    def update_layout(self, props: Mapping[str, Any] | None = None, **more: Any) -> Self:
        merge(self.layout, {**(props or {}), **more})
        return self

    def update_xaxes(self, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.update_layout({f"xaxis{n}": props for n in self._panels(row, col)})

    def update_yaxes(self, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.update_layout({f"yaxis{n}": props for n in self._panels(row, col)})

    def _place(self, kind: str, row: int | None, col: int | None, props: Props) -> Self:
        """Add a shape or an annotation to each panel, whose own axes stand in for "x" and "y"."""
        for n in self._panels(row, col):
            item = merge({"xref": "x", "yref": "y"}, props)
            for ref in ("xref", "yref", "axref", "ayref"):
                axis, space, rest = item.get(ref, "").partition(" ")
                if axis in ("x", "y"):
                    item[ref] = f"{axis}{n}{space}{rest}"
            self.layout.setdefault(kind, []).append(item)
        return self

    def add_annotation(self, row: int = 1, col: int = 1, **props: Any) -> Self:
        return self._place("annotations", row, col, props)

    def add_shape(self, row: int = 1, col: int = 1, **props: Any) -> Self:
        return self._place("shapes", row, col, props)

    def add_vrect(
        self, x0: float, x1: float, row: int | None = None, col: int | None = None, **props: Any
    ) -> Self:
        span = {"type": "rect", "x0": x0, "x1": x1, "y0": 0, "y1": 1, "yref": "y domain"}
        return self._place("shapes", row, col, span | props)

    def add_hrect(
        self, y0: float, y1: float, row: int | None = None, col: int | None = None, **props: Any
    ) -> Self:
        span = {"type": "rect", "y0": y0, "y1": y1, "x0": 0, "x1": 1, "xref": "x domain"}
        return self._place("shapes", row, col, span | props)

    def add_vline(self, x: float, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.add_vrect(x, x, row, col, type="line", **props)

    def add_hline(self, y: float, row: int | None = None, col: int | None = None, **props: Any) -> Self:
        return self.add_hrect(y, y, row, col, type="line", **props)

    def to_plotly(self) -> Any:
        """The same figure as a `plotly.graph_objects.Figure`. A misspelt property raises here."""
        from plotly import graph_objects

        return graph_objects.Figure(data=self.data, layout=self.layout)

    def _ipython_display_(self) -> None:
        from .display import show

        show(self, "")
