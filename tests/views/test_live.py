import threading

import numpy as np

from porolib import InputError
from porolib.views import Choice, Slider, new_figure
from porolib.views.live import Latest, Plot, explorer


def test_only_the_newest_waiting_job_runs():
    latest, started, release, done = Latest(), threading.Event(), threading.Event(), []
    latest.submit(lambda: (started.set(), release.wait(60), done.append("first")))
    started.wait(60)
    for n in range(50):
        latest.submit(lambda n=n: done.append(n))
    release.set()
    assert latest.wait(60) and done == ["first", 49]


def test_an_explorer_redraws_in_place_and_shows_an_error_until_it_is_mended(monkeypatch):
    monkeypatch.setattr(
        Latest, "submit", lambda self, job, submit=Latest.submit: (submit(self, job), self.wait())
    )

    def draw(sigma, hidden):
        if sigma == 1:
            raise InputError("<b>too wide</b>")
        return new_figure(title=f"{sigma:.1f} {hidden}")

    controls = {
        "sigma": Slider(np.linspace(0, 1, 11), value=0.3),
        "hidden": Choice({"two": (5, 5), "one": 5}),
    }
    row, message, plot = explorer(draw, controls).children
    assert plot.spec["layout"]["title"]["text"] == "0.3 (5, 5)"
    row.children[0].label = "1"
    assert "&lt;b&gt;too wide" in message.value
    row.children[0].label, row.children[1].label = "0.5", "one"
    assert (plot.spec["layout"]["title"]["text"], message.value) == ("0.5 5", "")


def test_a_long_log_crosses_to_the_browser_once():
    log = np.random.default_rng(0).random(100_000)
    plot = Plot(new_figure().add_scatter(x=log).add_scatter(x=np.zeros(3)))
    changed = []
    plot.observe(lambda change: changed.append(change.name), ["stock", "fresh", "spec"])
    plot.update(new_figure().add_scatter(x=log.copy()).add_scatter(x=np.ones(3)))
    assert sorted(changed) == ["fresh", "spec"]
    long, short = (trace["x"]["$"] for trace in plot.spec["data"])
    assert np.array_equal(np.frombuffer(plot.stock[long]), log)
    assert plot.fresh == {short: np.ones(3).tobytes()}
