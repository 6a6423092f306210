import numpy as np
import pandas as pd
import pytest

from porolib.views.crossplots import crossplot, logs_against_core, neutron_density


def test_panels_are_square_with_the_fit_and_the_one_to_one_line():
    core = np.array([0.1, 0.2, 0.3, np.nan])
    figure = crossplot(core, {"GRNN": core / 2 + 0.1, "<i>": core}).to_plotly()
    _, fit, ideal = figure.data[:3]
    np.testing.assert_allclose([fit.x, fit.y], [[10, 30], [15, 25]])
    assert ideal.x == ideal.y == figure.layout.xaxis.range == figure.layout.yaxis2.range
    assert figure.layout.yaxis2.scaleanchor == "x2"
    notes = [note.text for note in figure.layout.annotations]
    assert notes[:3] == ["GRNN", "&lt;i&gt;", "RMSE 4.08 p.u.<br>r 1.00, n 3"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("core", [[], [0.1], [0.1, 0.1], [np.nan]])
def test_too_few_plugs_draw_no_fit(core):
    assert "Fit" not in [trace.name for trace in crossplot(core, {"GRNN": core}).to_plotly().data]


def test_of_very_many_dots_the_worst_is_kept():
    core = np.random.default_rng(0).uniform(0, 0.3, 20_000)
    predicted = core + 0.5 * (np.arange(20_000) == 12_345)
    dots = crossplot(core, {"GRNN": predicted}).data[0]
    assert len(dots["y"]) < 3300
    assert dots["y"].max() == pytest.approx(100 * predicted.max())


def test_logs_against_core_hides_its_spare_panel():
    inputs = pd.DataFrame({"RHOB": [2.6, 2.4, 2.2], "RT": [0, 1, 0.5], "X": [1, 2, 4]})
    layout = logs_against_core(inputs, [0.1, 0.2, 0.3]).to_plotly().layout
    assert "r −1.00" in [note.text for note in layout.annotations]
    assert (layout.xaxis2.title.text, layout.xaxis4.visible) == ("log₁₀ RT (ohm.m)", False)


def test_on_the_limestone_line_the_neutron_reads_true_porosity():
    figure = neutron_density({"sand": pd.DataFrame({"NPHI": [0.2], "RHOB": [2.3]})}).to_plotly()
    (line,) = figure.select_traces({"name": "limestone"})
    np.testing.assert_allclose(line.x, (2.71 - line.y) / 1.71, atol=1e-12)
