# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,-all
#     formats: ipynb,py:percent
#     notebook_metadata_filter: porolib,-jupytext.text_representation.jupytext_version
#     text_representation:
#       extension: .py
#       format_name: percent
#       format_version: '1.3'
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
#   porolib:
#     dataset: spwla2020
# ---

# %% [markdown]
# # The sonic contest
#
# > **After this chapter you can**
# >
# > - prepare real logs, with their nulls, outliers and tool changes, for a synthesis;
# > - choose a model without the test well's answers, and tell a faulty curve from different rock;
# > - run `porolib synthesize` and judge its report.
# >
# > **Before you start:** [The stacked network](12-stacked-network.ipynb). **Time:** 45 minutes.
#
# Sonic logs tie wells to seismic data and give the rock's stiffness, and many wells lack them, above all the
# shear log. In 2020 the [SPWLA](manual/references.md#spwla-2020) held a contest to synthesise compressional
# and shear slowness, `DTC` and `DTS`, from seven common logs in the Volve field. The score is the RMSE over
# both curves together, in µs/ft, in one blind well. The winner scored 12.36.

# %% tags=["hide-input"]
from itertools import pairwise

import numpy as np
import pandas as pd
import porolib as pl
from porolib.synthesis import Blend, Synthesiser
from porolib.views import Choice, check, explore, say, show, table
from porolib.views.charts import dot_chart
from porolib.views.style import GREEN, GREY, PAPER
from porolib.views.synthesis import synthetic_tracks
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression

# %%
files = pl.datasets.spwla2020()
say(f"Data: {pl.datasets.CREDITS['spwla2020']}")

# %% [markdown]
# ## Look first
#
# The tables have no depths and no well names, and mark nulls as −999. `GR` is the gamma ray, `CNC` the neutron
# porosity, `ZDEN` the density, `HRD` and `HRM` the deep and medium resistivities, `CAL` the caliper and `PE`
# the photoelectric factor.

# %%
train, test = (pd.read_csv(path, na_values=-999) for path in (files.train, files.test))
INPUTS, TARGETS = list(test), ["DTC", "DTS"]
overview = {
    "Null (%)": 100 * train.isna().mean(),
    "Median": train.median(),
    "Largest / median": train.max() / train.median(),
    "Median in test": test.median(),
}
table(
    pd.DataFrame(overview).loc[list(train)].rename_axis("Curve"),
    "The training table.",
    {"Null (%)": 0, "Largest / median": 0},
)

# %% tags=["hide-input"]
STARTS = [0, 13125, 19912, len(train)]  # read from the jumps in CAL and PE
assert train.PE[STARTS[2] :].median() < 0.1 < train.PE[: STARTS[2]].min()
both = pd.concat([train, test], ignore_index=True)
units = {"CAL": "in", "PE": "b/e", "CNC": "v/v", "DTC": "µs/ft", "DTS": "µs/ft"}
figure = synthetic_tracks(both[::5], {}, units, "Row", height=560).update_layout(showlegend=False)
for start, name in zip(STARTS, ["Well 1", "Well 2", "Well 3", "Test well"], strict=True):
    figure.add_hline(start, line_dash="dash")
    figure.add_annotation(
        1,
        1,
        text=name,
        x=1,
        xref="x domain",
        y=start,
        xanchor="right",
        yanchor="top",
        bgcolor=PAPER,
    )
show(
    figure,
    "The training rows, then the test rows. The training table is three wells, end to end.",
)

# %% [markdown]
# Three things stand out. A few readings are thousands of times too large. The two targets are missing in
# different places, so keeping only complete rows would waste many. And in the third well `PE` reads near 0.05,
# which no rock does: the curve means different things in different wells.
#
# ## The method by hand
#
# The recipe is short. Take logarithms of lopsided curves, and hold outliers within the usual range. Give each
# row the running means of its neighbours, because the sonic tool averages more rock than the density does, and a
# bed's surroundings hint at its type. Then fit a model. Here it is for `DTS`, learnt from two training wells
# and tested in the third.

# %%
ROCK = ["CNC", "GR", "HRD", "HRM", "ZDEN"]
wells = [train[start:stop] for start, stop in pairwise(STARTS)]
known = pd.concat(wells[:2]).dropna(subset="DTS")


def prepare(well):
    logs = well[ROCK].clip(known[ROCK].quantile(0.002), known[ROCK].quantile(0.998), axis=1)
    logs[["GR", "HRD", "HRM"]] = np.log10(logs[["GR", "HRD", "HRM"]])
    means = [
        logs.rolling(8 * n + 1, center=True, min_periods=1, win_type="gaussian").mean(std=n)
        for n in (2, 8)
    ]
    return pd.concat([logs, *means], axis=1)


def rmse(measured, predicted):
    return np.sqrt(np.nanmean((np.asarray(measured) - np.asarray(predicted)) ** 2))


rows = pd.concat(map(prepare, wells[:2])).loc[known.index].dropna()
blend = Blend(rounds=2).fit(rows, np.log(known.DTS[rows.index]))
third = prepare(wells[2]).dropna()
by_hand = rmse(train.DTS[third.index], np.exp(blend.predict(third)))

# %% [markdown]
# `Blend` averages three kinds of model: randomised trees, which follow sharp changes of rock type, and a smooth
# kernel regression and a small FFBP, which follow trends. `Synthesiser` wraps the preparation around any
# model. It picks the logarithms itself, and fills holes in the inputs. It wants depths, so we assume half a
# foot from row to row.

# %%
wells = [well.set_axis(0.1524 * np.arange(len(well))) for well in wells]
library = Synthesiser(Blend(rounds=2), ROCK, ["DTS"]).fit(wells[:2])
wrapped = rmse(wells[2].DTS, library.predict(wells[2]).DTS)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
assert abs(wrapped / by_hand - 1) < 0.15
say(
    f"The RMSE of `DTS` in the third well is {by_hand:.1f} µs/ft by hand, and {wrapped:.1f} with `Synthesiser`."
)

# %% [markdown]
# ## Choosing on the training wells
#
# Each well is now left out in turn. The top 7,500 rows of the first well are soft, shallow rock that the other
# wells lack, so they train but are not scored.
#
# > **Predict first.** Will the caliper and `PE` help? More inputs never hurt on the training rows.

# %%
CANDIDATES = {
    "Linear regression": (LinearRegression(), ROCK, False),
    "Gradient boosting": (HistGradientBoostingRegressor(random_state=0), ROCK, False),
    "Stacked network": (pl.StackedNetwork(), ROCK, False),
    "Blend": (Blend(2), ROCK, False),
    "Blend + neighbours": (Blend(2), ROCK, True),
    "The same + CAL, PE": (Blend(2), INPUTS, True),
}


def leave_out(name, n):
    model, inputs, neighbours = CANDIDATES[name]
    fitted = Synthesiser(model, inputs, TARGETS, neighbours).fit(wells[:n] + wells[n + 1 :])
    scored = wells[n].iloc[7500:] if n == 0 else wells[n]
    return rmse(scored[TARGETS], fitted.predict(scored))


jobs = [(name, n) for name in CANDIDATES for n in range(3)]
trial = pd.DataFrame(
    np.reshape([leave_out(*job) for job in jobs], (-1, 3)),
    list(CANDIDATES),
    ["Well 1", "Well 2", "Well 3"],
)
trial["Mean"] = trial.mean(axis=1)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
table(
    trial,
    "RMSE of DTC and DTS together (µs/ft) in each training well, predicted from the other two.",
    1,
)
mean = trial.Mean
best = mean["Blend + neighbours"]
assert best == mean.min() and mean.idxmax() == "Linear regression"
assert abs(mean["Blend"] - mean["Gradient boosting"]) < 1.5
say(f"""
    Without neighbours, the blend ({mean["Blend"]:.1f}) is close to gradient boosting
    ({mean["Gradient boosting"]:.1f}). **The neighbouring samples bring it down to {best:.1f}.** The caliper and
    `PE` put it back up to {mean["The same + CAL, PE"]:.1f}: they tell the model which *well* a row is from, which
    helps in training and misleads in the next well.

    With only three wells these are weak results. While porolib was developed, each idea was therefore also
    tried on other Volve and COSTA wells, and on density and neutron as targets; those trials are not repeated
    here. Separate models for each rock type, longer windows and the logs' slopes gave nothing, and were left out.
""")

# %% [markdown]
# ### A misuse: a random split
#
# The easiest way to score a model is a random split of the rows. Try one.

# %%
complete = train.dropna()
drawn = complete.sample(frac=0.7, random_state=0)
left = complete.drop(drawn.index)


def baseline(model, learn, logs):
    """What a first attempt would do: all seven logs as they come, and a model for each target."""
    return pd.DataFrame(
        {name: model.fit(learn[INPUTS], learn[name]).predict(logs[INPUTS]) for name in TARGETS}
    )


boosting = HistGradientBoostingRegressor(random_state=0)
flattered = rmse(left[TARGETS], baseline(boosting, drawn, left))

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
assert flattered < 0.75 * trial.Mean.min()
say(f"""
    Plain gradient boosting scores {flattered:.1f}, which looks far better than the contest's winner. But nearly
    every test row has a near-copy in training, in the row above or below. Keep the number in mind for the blind well.
""")

# %% [markdown]
# ## The whole job in one call
#
# At a terminal this is `porolib synthesize train.csv --targets DTC,DTS --apply test.csv --out sonic`, which
# also writes the table back with the new curves, and a report. Nothing tells it about the three wells or about
# `PE`.

# %%
result = pl.synthesize(files.train, "DTC,DTS", files.test)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
assert set(map(result.well.original_names.get, result.features, result.features)) == set(ROCK)
use = pd.Series(dict.fromkeys(result.features, "input") | result.set_aside, name="Use")
shifts = result.shifts[["distance", "offset"]].rename(columns=str.capitalize)
table(
    use.to_frame().join(shifts).rename(result.well.original_names).rename_axis("Curve"),
    "What became of each curve.",
    1,
)

# %% [markdown]
# *Distance* compares a curve's distribution in the test well with that in training, from 0 for the same to 1
# for no overlap. It cannot settle anything alone: a well with more chalk and less shale differs in every log,
# and nothing is wrong with it. *Offset* is what remains once the well's other logs have had their say, in
# standard deviations. Different rock moves the logs together, and leaves no offset. A different tool or
# calibration moves one log alone.
#
# The report also says how well the model did on training rows that it had not seen.

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
own = result.held_out[result.held_out["model"] == result.model]
promised = {
    name: rmse(rows["measured"], rows["predicted"]) for name, rows in own.groupby("target")
}
shear = own[own["target"] == "DTS"].dropna()
soft, misses = shear["measured"] > 250, (shear["predicted"] - shear["measured"]) ** 2
soft_share = misses[soft].sum() / misses.sum()
assert not result.by_well and soft_share > 2 * soft.mean()
say(f"""
    Its RMSE is {promised["DTC"]:.1f} µs/ft for `DTC` and {promised["DTS"]:.1f} for `DTS`. That is far above the
    errors in the three wells, because the soft rock is now scored too: the {soft.mean():.0%} of rows with `DTS`
    over 250 hold {soft_share:.0%} of its squared error. The table names no wells, so the rows were held out in
    blocks of depth, and the report warns that this test is weaker than a blind well.
""")

# %% [markdown]
# ## The answers
#
# Every look at the answers is a chance to fit to them, so here is the count. The default was settled on the
# training table, the test well's inputs, and other Volve and COSTA wells. The answers were consulted **twice**.
# The first time scored an earlier default, at 14.69. Tests on the training wells then led it to leave out
# rows with missing inputs, and rows far off the trend. The second time is this page, with four models and a look
# at where they fail, and no model was changed after it. One thing was known beforehand, from earlier work that
# did see the answers: that leaving out `CAL` and `PE` helps. Our rules for them are general, but they were
# written in that knowledge.

# %%
answers = pd.read_csv(files.answers).set_axis(TARGETS, axis=1)
predictions = {"Default": result.curves[["DTC_SYN", "DTS_SYN"]].set_axis(TARGETS, axis=1)}

# The stacked network gets the same inputs and preparation as the default.
stack = Synthesiser(pl.StackedNetwork(), ROCK, TARGETS).fit(wells)
predictions["Stacked"] = stack.predict(test.set_axis(0.1524 * test.index)).set_axis(test.index)

predictions["Gradient boosting"] = baseline(boosting, complete, test)
predictions["Linear regression"] = baseline(LinearRegression(), complete, test)

final = pd.DataFrame({
    name: {**{t: rmse(answers[t], curves[t]) for t in TARGETS}, "Score": rmse(answers, curves)}
    for name, curves in predictions.items()
}).T  # fmt: skip

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
table(
    final.rename_axis("Model"),
    "RMSE in the contest's blind well (µs/ft). The last two models get the seven logs unprepared.",
    1,
)

# %% tags=["hide-input"]
published = {
    "First place": 12.36,
    "Second place": 12.55,
    "Third place": 13.21,
    "Organisers' baseline": 17.93,
}
board = pd.concat([pd.Series(published), final.Score]).sort_values()
tints = [GREY if name in published else GREEN for name in board.index]
board.index = [f"{name}: {value:.1f}" for name, value in board.items()]
show(
    dot_chart(board, "Contest score (µs/ft, lower is better)", bars=True, colours=tints),
    "Our four models, in green, among the published scores.",
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
score = final.Score
assert 13.21 < score["Default"] < min(15.5, score["Gradient boosting"])
assert abs(score["Stacked"] - score["Default"]) < 2 and score["Linear regression"] > 25
assert abs(final.DTC["Default"] - final.DTC["Gradient boosting"]) < 0.8
say(f"""
    The default scores **{score["Default"]:.1f}**. That beats untuned gradient boosting
    ({score["Gradient boosting"]:.1f}) and the organisers' baseline, and falls well short of the first three
    places. Its whole lead is in shear: on `DTC` gradient boosting is as good. Given the same
    preparation, the stacked network is close to the default, at {score["Stacked"]:.1f}.
    A straight line through the raw logs is useless.
""")

# %% [markdown]
# > **Predict first.** Where will the curves part: in the fast rock in the middle of the well, or in
# > the slow rock at its ends?


# %% tags=["hide-input"]
def blind_well(model, rows):
    window = slice(*rows)
    curves = {model: predictions[model][window][::2]}
    figure = synthetic_tracks(
        answers[window][::2], curves, dict.fromkeys(TARGETS, "µs/ft"), "Row"
    )
    return figure.update_xaxes(col=1, range=[40, 140], type="linear").update_xaxes(
        col=2, range=[80, 360], type="linear"
    )


explore(
    blind_well,
    "Measured and synthetic slowness in the blind well.",
    model=Choice(list(predictions), label="Model"),
    rows=Choice(
        {"All": (0, 11088), "Top": (0, 2000), "Middle": (2000, 8000), "Bottom": (8000, 11088)},
        label="Rows",
    ),
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
error = predictions["Default"] - answers
squares = (error**2).sum(axis=1)
top_share = 100 * squares[:2000].sum() / squares.sum()
assert top_share > 60 and error.DTS[:2000].mean() < -10
unflagged = (result.curves.SYN_FLAG[:2000] == 0).mean()
assert unflagged > 0.8
say(f"""
    **The top 2,000 rows, under a fifth of the well, hold {top_share:.0f}% of the squared
    error.** There the real shear wave is much slower than predicted. Yet the synthesis leaves
    {unflagged:.0%} of those rows unflagged, because their *inputs* look familiar. A flag can say that the
    inputs are new. It cannot say that
    familiar inputs now go with different rock, and only a measurement can.
""")

# %% [markdown]
# ## Take-aways
#
# - Look at real logs first. Nulls, wild readings and changed tools can matter as much as the model.
# - Validate on whole wells. A random split can promise half the real error.
# - A curve is suspect when it disagrees with its own well's other logs, not merely with the training wells.
# - Neighbouring samples and a blend of unlike models give modest gains that carry over to other wells.
# - An unflagged synthetic log can still be wrong. Keep it named as synthetic.

# %% [markdown]
# ## Exercises
#
# ### Exercise 1: which curve decides the contest?
#
# From `final`, what percentage of the default's total squared error comes from `DTS`?

# %% tags=["exercise"]
answer = ...
check(answer, "eNqLtjTVM9BRMNQzjQUADogCZQ==", hint="Square each curve's RMSE first.")

# %% tags=["solution"]
# Solution
squared = final.loc["Default", TARGETS] ** 2
answer = 100 * squared.DTS / squared.sum()  # in effect, a contest on shear alone
check(answer, "eNqLtjTVM9BRMNQzjQUADogCZQ==")

# %% [markdown]
# ### Exercise 2: is it possible rock?
#
# The two curves are predicted separately, so nothing ties them together. Their ratio `DTS / DTC` is the
# velocity ratio $V_p/V_s$, which in rock is hardly ever under $\sqrt2$. In how many rows does the default
# break that limit?

# %% tags=["exercise"]
answer = ...
check(answer, "eNqLNtAz0FEw0DOJBQALvwIl", hint="Use result.curves, and count the rows.")

# %% tags=["solution"]
# Solution
answer = int((np.sqrt(2) > result.curves.DTS_SYN / result.curves.DTC_SYN).sum())
check(answer, "eNqLNtAz0FEw0DOJBQALvwIl")

# %% [markdown]
# ### Exercise 3: an easy win
#
# Multiplying `DTS_SYN` by 1.1 in the top 2,000 rows would improve our score. Why not report that?

# %% [markdown] tags=["solution"]
# <details><summary>Solution</summary>
#
# The rows and the factor both came from the answers, so the new score would measure a fit to this well and not
# a prediction. The next well would bring no answers to read them from. The idea may suggest a hypothesis, such
# as that this rock is softer than its logs imply, but it needs another blind well to test it.
#
# </details>

# %% [markdown]
# ## Check yourself
#
# <details><summary>Why does the caliper help on a random split and hurt in a new well?</summary>
#
# It follows the bit size, and so identifies the well and the section. That is useful only while the test rows
# come from the same holes.
#
# </details>
#
# <details><summary>The running means use rows of the test well. Is that a leak?</summary>
#
# No. They use only its inputs, which are there whenever a synthesis is wanted. Smoothing a *target* across a
# split would be one.
#
# </details>
#
# <details><summary>The report's errors come from held-out depth blocks. Why does it call that weaker?</summary>
#
# The table names no wells, so the blocks share tools and mud with the training rows. Give each well its own
# file, or add a column of well names, and whole wells are held out.
#
# </details>
