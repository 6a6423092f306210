import pandas as pd
import pytest

from porolib.views import colour
from porolib.views.charts import dot_chart, loss_curves, sigma_curves


@pytest.mark.parametrize("bars", [False, True])
def test_error_bars_run_from_low_to_high(bars):
    values = pd.DataFrame({"GRNN": [3.0, 4.0], "FFBP": [5.0, 6.0]}, index=["<A>", "B"])
    figure = dot_chart(values, "RMSE (p.u.)", values - 1, values + 2, bars=bars, reference=0).to_plotly()
    ffbp = figure.data[1]
    assert (list(ffbp.x), list(ffbp.error_x.arrayminus), list(ffbp.error_x.array)) == ([5, 6], [1, 1], [2, 2])
    assert ffbp.marker.color == colour("FFBP")
    assert figure.layout.yaxis.ticktext == ("&lt;A&gt;", "B")
    assert list(dot_chart(values["GRNN"], "RMSE", bars=bars).to_plotly().data[0].x) == [3, 4]


def test_a_mark_and_its_label_meet_on_a_logarithmic_axis():
    layout = sigma_curves([0.01, 1], {"Test": [4, 3]}, marks={"best": 0.1}).to_plotly().layout
    assert (layout.xaxis.type, layout.shapes[0].x0, layout.annotations[0].x) == ("log", 0.1, -1)


def test_loss_is_drawn_against_the_steps_taken():
    (line,) = loss_curves({"LM": [9, 4, 1]}).to_plotly().data
    assert (list(line.x), list(line.y)) == ([0.5, 1, 2], [9, 4, 1])
