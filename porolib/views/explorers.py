"""Explorers: one figure function, shown as live widgets, as precomputed states, or as a line of text."""

import html
import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

from IPython.display import HTML, display

from .display import numbered, output_mode, placeholder
from .embed import figure_html

MOST_STATES = 1000


class Control:
    """The values that one argument of a figure function may take. A dictionary gives each value a name."""

    def __init__(self, values: Iterable[Any], value: Any = None, label: str = "") -> None:
        if isinstance(values, Mapping):
            self.names, self.values = list(map(str, values)), list(values.values())
        else:
            self.values = list(values)
            self.names = [
                f"{v:.3g}" if isinstance(v, float) and abs(v) < 100 else str(v) for v in self.values
            ]
        self.label = label
        if value is None:
            self.start = 0
        elif isinstance(value, Real):  # the nearest, as a computed grid seldom holds a round number exactly
            self.start = min(range(len(self.values)), key=lambda n: abs(self.values[n] - value))
        else:
            self.start = self.values.index(value)


class Slider(Control):
    """Ordered values, shown as a slider."""


class Choice(Control):
    """Unordered values, shown as a menu."""


def _control_html(name: str, control: Control) -> str:
    options = "".join(
        f"<option{' selected' * (n == control.start)}>{html.escape(text)}</option>"
        for n, text in enumerate(control.names)
    )
    if isinstance(control, Slider):
        field = (
            f'<input type="range" max="{len(control.values) - 1}" value="{control.start}" autocomplete="off">'
            f"<output></output><datalist>{options}</datalist>"
        )
    else:
        field = f'<select autocomplete="off">{options}</select>'
    return f"<label><span>{html.escape(control.label or name)}</span>{field}</label>"


def _static(draw: Callable[..., Any], caption: str, controls: dict[str, Control]) -> str:
    sizes = [len(control.values) for control in controls.values()]
    if math.prod(sizes) > MOST_STATES:
        raise ValueError(f"{math.prod(sizes)} settings are too many for a page; the most is {MOST_STATES}")
    settings = itertools.product(*(control.values for control in controls.values()))
    figures = (draw(**dict(zip(controls, setting, strict=True))) for setting in settings)
    fields = "".join(_control_html(name, control) for name, control in controls.items())
    return figure_html(figures, caption, f'<div class="pl-controls">{fields}</div>')


def explore(draw: Callable[..., Any], caption: str, /, **controls: Control) -> None:
    """Show `draw(**settings)` with a control for each keyword, and redraw it when one moves."""
    if output_mode() == "live":
        from .live import explorer

        display(explorer(draw, controls))
    elif output_mode() == "static":
        display(HTML(_static(draw, caption, controls)))
    else:
        # Running a notebook moves no slider, so try each control's ends here.
        start = {name: control.values[control.start] for name, control in controls.items()}
        for name, control in controls.items():
            for end in {0, len(control.values) - 1} - {control.start}:
                draw(**start | {name: control.values[end]})
        placeholder(draw(**start))
    numbered("Figure", caption)
