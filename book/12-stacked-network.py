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
# ---

# %% [markdown]
# # The stacked network
#
# > **After this chapter you can**
# >
# > - say what a dielectric dispersion tool measures, and why its eight logs are related;
# > - rank targets and chain networks, by hand and with `StackedNetwork`;
# > - design the comparison that tells whether chaining helped.
# >
# > **Before you start:** [The back-propagation network](04-ffbp.ipynb) and
# > [Honest validation](08-honest-validation.ipynb). **Time:** 50 minutes.
#
# So far the logs were given and the core was scarce. Often a *log* is the scarce thing: a tool is costly, so
# it is run in one well and not in the next. [Misra, Li and He (2019)](manual/references.md#misra-2019)
# synthesised eight dielectric logs from 15 conventional ones with a *stacked neural network*, and found it
# about 10% more accurate than one network that predicts all eight at once. Their wells are not public, so we
# rebuild the method on a **simulated** shale play and ask where such a gain can come from.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import porolib as pl
from porolib.datasets import shale
from porolib.evaluate import depth_blocks, nrmse_by_log
from porolib.parallel import run_jobs
from porolib.views import Choice, Slider, check, colour, explore, new_figure, say, show, table
from porolib.views.charts import dot_chart, line_chart
from porolib.views.style import BLUE, ORANGE
from porolib.views.synthesis import synthetic_tracks
from sklearn.linear_model import LinearRegression

# %% [markdown]
# ## Dielectric dispersion in brief
#
# A dielectric tool sends a radio wave through a few centimetres of rock, and measures how much it is delayed
# and weakened. The delay gives mainly the **relative permittivity** $\varepsilon'$, and the weakening the
# **conductivity** $\sigma$ (no relation to the GRNN's). The two make one complex number, in which $\omega$ is
# the angular frequency, $\varepsilon_0$ the permittivity of a vacuum and $j = \sqrt{-1}$:
#
# $$
# \varepsilon^* = \varepsilon' - j\,\frac{\sigma}{\omega\,\varepsilon_0}
# $$
#
# Water has a permittivity of 50 to 80, while oil and most minerals stay under 10. So at its highest frequency
# the tool measures the volume of water almost whatever its salinity, which a resistivity log cannot do. The
# simplest mixing law, the complex refractive index model (CRIM), adds up the square roots by volume $V_i$:
#
# $$
# \sqrt{\varepsilon^*} = \sum_i V_i \sqrt{\varepsilon_i^*}
# $$
#
# Both readings change with frequency, and that change is the **dispersion**. At low frequency, ions have time
# to pile up against the grains, so each flat grain acts as a small capacitor. At high frequency they have not.
# The simulator puts platy grains into a CRIM background by the Maxwell-Garnett law, and reads the result at
# 20, 100, 350 and 1,000 MHz. That makes eight logs, `COND20` to `PERM1000`, all driven by the same water and
# the same grains.
#
# > **Predict first.** Make the grains flatter. Which end of the permittivity curve will move?

# %% tags=["hide-input"]
rock = shale.shale_rock("SHALE-1").query("lithology == 1").median()  # a typical clay-rich shale
megahertz = np.geomspace(10, 1000, 30)


def dispersion(flatness, saturation):
    sample = pd.Series({**rock, "aspect": 1 / flatness, "saturation": saturation})
    permittivity, conductivity = shale.rock_response(sample, megahertz * 1e6)
    figure = new_figure(1, 2, height=300, showlegend=False)
    panels = [
        ("Relative permittivity", permittivity, 100),
        ("Conductivity (S/m)", conductivity, 0.6),
    ]
    for col, (title, values, top) in enumerate(panels, 1):
        line = {title: pd.Series(values, megahertz)}
        look = {"log_x": True, "y_range": (0, top), "colours": [BLUE]}
        line_chart(line, "Frequency (MHz)", title, at=(figure, 1, col), **look)
    return figure.update_xaxes(tickvals=[10, 30, 100, 300, 1000])


explore(
    dispersion,
    "Dispersion of a simulated clay-rich shale. Permittivity falls with frequency and conductivity rises.",
    flatness=Slider([2, 5, 10, 20, 30, 50, 100], value=30, label="Grain width / thickness"),
    saturation=Slider([0.2, 0.4, 0.6, 0.8, 1.0], value=0.8, label="Water saturation"),
)

# %% tags=["prose"]
ends = np.array([20e6, 1000e6])
rounded, flat = (
    shale.rock_response(pd.Series({**rock, "aspect": 1 / flatness}), ends)[0]
    for flatness in (2, 100)
)
assert flat[0] > 1.5 * rounded[0] and abs(flat[1] / rounded[1] - 1) < 0.05
say(f"""
    From the roundest grains to the flattest, the permittivity at 20 MHz goes from {rounded[0]:.0f} to
    {flat[0]:.0f}, and that at 1,000 MHz hardly moves. Water moves everything. No conventional log measures grain
    shape, so part of the dispersion can never be synthesised.
""")

# %% [markdown]
# ## Two simulated wells
#
# The 15 inputs are those of the published study: gamma ray, density and its porosity, neutron porosity, clay
# volume, photoelectric factor, two sonic slownesses, a lithology class, and six laterolog resistivities from
# `RLA0`, which reads mostly the mud, to the deep `RLA5`. Resistivity spans decades, so it enters as a
# logarithm.
#
# We train on three quarters of the first well and hold out the rest in blocks of 30 m. The second well, with
# saltier water and another gamma-ray tool, stays blind. Neighbouring samples nearly repeat each other, so
# every second training row is enough.


# %%
def load(path):
    well = pl.read_logs(path)
    logs = pd.DataFrame(
        {name: well.logs[well.curve(name)] for name in shale.INPUTS + shale.TARGETS}
    )
    logs[shale.RESISTIVITIES] = np.log10(logs[shale.RESISTIVITIES])
    return logs


first, second = (load(path) for path in shale.shale_play().values())
first["block"] = depth_blocks(first.index, 20)
train, held_out = first[first.block % 4 != 2][::2], first[first.block % 4 == 2]
X, Y = train[shale.INPUTS], train[shale.TARGETS]
UNITS = {name: "S/m" if name in shale.CONDUCTIVITIES else "relative" for name in shale.TARGETS}
print(f"{len(train)} rows to train, {len(held_out)} held out, {len(second)} in the blind well")

# %% tags=["hide-input"]
window = first.loc[2400:2460]
shown = {
    "GR": "API",
    "RLA5": "ohm.m",
    "COND20": "S/m",
    "PERM20": "relative",
    "PERM1000": "relative",
}
figure = synthetic_tracks(window.assign(RLA5=10**window.RLA5), {}, shown, height=460)
show(
    figure.update_layout(showlegend=False),
    "Two inputs and three targets in 60 m of the first simulated well.",
)

# %% [markdown]
# Logs in different units need one yardstick. The study uses the **normalised RMSE**, which divides by the
# range of the measured log:
#
# $$
# \text{NRMSE} = \frac{\sqrt{\frac1n \sum_i (\hat y_i - y_i)^2}}{y_{\max} - y_{\min}}
# $$
#
# One extreme bed widens the range and improves the score, so compare NRMSE between models on the same rows,
# and not between wells.
#
# ## The method by hand
#
# **Step 1: rank.** Train one network with eight outputs, and sort the targets by its error on validation
# rows. These come out of the training rows: the order is a choice, and test rows may make no choices. Every
# network here has two hidden layers and a penalty on its squared weights, as published. The published sizes
# are not known to us.


# %%
def network(hidden=(6, 3), seed=0):
    return pl.FFBP(hidden, alpha=0.01, max_iter=25, random_state=seed)


valid = train.block % 4 == 0
step_one = network().fit(X[~valid], Y[~valid])
ranking = nrmse_by_log(Y[valid], step_one.predict(X[valid])).sort_values()
show(dot_chart(ranking, "NRMSE on validation rows", bars=True), "Step 1's ranking, best first.")

# %% [markdown]
# **Step 2: chain.** Train one network for each target, best-ranked first. Network $i$ has $14 + i$ inputs:
# the logs, and every target ranked above its own. In training these extra inputs are *measured*. A new well
# has no measurements, so there each network gets the *predictions* of the networks before it.

# %%
networks, seen = {}, X.copy()
for name in ranking.index:
    networks[name] = network().fit(seen, Y[name])
    seen[name] = Y[name]  # measured

by_hand = second[shale.INPUTS].copy()
for name, net in networks.items():
    by_hand[name] = net.predict(by_hand)  # predicted
by_hand = by_hand[shale.TARGETS]

# %% [markdown]
# `StackedNetwork` does both steps. It draws its own validation blocks and starting weights, so it should
# agree closely but not to the last digit.

# %%
published = pl.StackedNetwork(chain="measured").fit(X, Y, groups=train.block)
difference = nrmse_by_log(by_hand, published.predict(second[shale.INPUTS])).mean()
assert difference < 0.015
honest = nrmse_by_log(second[shale.TARGETS], by_hand)
linear = nrmse_by_log(
    second[shale.TARGETS], LinearRegression().fit(X, Y).predict(second[shale.INPUTS])
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
assert honest.mean() < 0.8 * linear.mean()
say(f"""
    In the blind well the chain's mean NRMSE is **{honest.mean():.3f}**, and linear regression's is
    {linear.mean():.3f}. Unlike porosity, these logs are far from linear in the inputs, and a network has
    something to learn.
""")

# %% [markdown]
# ### A misuse: feeding the chain its answers
#
# Our blind well does have dielectric logs, and it is tempting to score each network on the columns it was
# trained on, measured ones included.

# %%
fed = {name: net.predict(second[net.feature_names_in_]) for name, net in networks.items()}
flattered = nrmse_by_log(second[shale.TARGETS], pd.DataFrame(fed)[shale.TARGETS])

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
assert flattered.mean() < 0.8 * honest.mean()
say(f"""
    The mean NRMSE drops from {honest.mean():.3f} to {flattered.mean():.3f}, and the drop is worthless. It
    shows that one dielectric log predicts the next, in a well where the tool was run and nobody needs a
    synthesis. `StackedNetwork.predict` takes the 15 inputs alone, so it cannot make this mistake.
""")

# %% [markdown]
# ## Does chaining help?
#
# The stack differs from the one-step network in two ways at once: its targets are chained, and each has a
# whole network to itself. To tell the two apart we need a control, **eight unchained networks**.
#
# There is reason to doubt the chain. A predicted log is a function of the 15 inputs, so it holds no
# information that they lack; at best it saves the next network some work. And a network trained on a measured
# log learns to trust it more than its prediction deserves. The remedy is to train on **out-of-fold
# predictions**, made by networks that did not see the row
# ([Spyromitros-Xioufis and others, 2016](manual/references.md#spyromitros-xioufis-2016)).
#
# We try all four, at three sizes and from three seeds. The size 15-6-3 means 15 logs in, and hidden layers of
# six and three neurons.
#
# > **Predict first.** At which size will the one-step network be furthest behind?

# %%
CHAINS = {"Unchained": "none", "Stacked": "measured", "Stacked, out-of-fold": "predicted"}
METHODS = ["One-step", *CHAINS]
SIZES = {"15-2-1": (2, 1), "15-4-2": (4, 2), "15-6-3": (6, 3)}  # inputs and hidden layers
PLACES = {"Held-out blocks": held_out, "Blind well": second}


def fit(size, method, seed):
    if method == "One-step":
        return network(SIZES[size], seed).fit(X, Y)
    stack = pl.StackedNetwork(SIZES[size], chain=CHAINS[method], random_state=seed)
    return stack.fit(X, Y, groups=train.block)


runs = [(size, method, seed) for size in SIZES for method in METHODS for seed in range(3)]
models = dict(zip(runs, run_jobs(lambda run: fit(*run), runs), strict=True))
errors = pd.DataFrame({
    (place, *run): nrmse_by_log(logs[shale.TARGETS], model.predict(logs[shale.INPUTS]))
    for place, logs in PLACES.items()
    for run, model in models.items()
}).T.rename_axis(["place", "size", "method", "seed"]).sort_index()  # fmt: skip
by_seed = errors.mean(axis=1).unstack("seed")
mean = by_seed.mean(axis=1)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
table(
    mean["Blind well"].unstack("size").loc[METHODS].rename_axis("Method"),
    "Mean NRMSE of the eight logs in the blind simulated well, averaged over seeds.",
    4,
)

# %% tags=["hide-input"]
figure = new_figure(1, 2, titles=list(PLACES), shared_y=True, height=380, margin_t=56)
TINTS = [*map(colour, METHODS[:3]), ORANGE]
for col, place in enumerate(PLACES, 1):
    middle, low, high = (
        by_seed.loc[place].agg(how, axis=1).unstack()[METHODS] for how in ("mean", "min", "max")
    )
    dot_chart(middle, "Mean NRMSE", low, high, colours=TINTS, at=(figure, 1, col))
show(
    figure,
    "Four methods at three sizes. Whiskers span the three seeds, and often hide behind the dots. "
    "Neither scale starts at zero.",
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
blind = mean["Blind well"].unstack()
gain = 100 * (1 - blind.div(blind["One-step"], axis=0))
out_of_fold = 100 * (1 - mean.unstack()["Stacked, out-of-fold"] / mean.unstack().Stacked)
assert (
    gain.Stacked["15-2-1"] > max(10, gain.Stacked["15-4-2"]) and abs(gain.Stacked["15-6-3"]) < 3
)
assert (gain.Unchained - gain.Stacked).abs().max() < 3 and 0 < out_of_fold.mean() < 4
say(f"""
    **The published gain appears only when the networks are small, and it does not come from the chain.** In
    the blind well the stack beats the one-step network by {gain.Stacked["15-2-1"]:.0f}% at the smallest size
    and by {gain.Stacked["15-4-2"]:.0f}% at the next. Eight unchained networks gain as much:
    {gain.Unchained["15-2-1"]:.0f}% and {gain.Unchained["15-4-2"]:.0f}%. At the largest size the gain is gone.

    The cause is a bottleneck. The one-step network must pass all eight logs through its last hidden layer,
    and with one or two neurons there they cannot vary independently. A network for each log removes the
    bottleneck, and so does a wider layer.

    Chaining on out-of-fold predictions, which is `StackedNetwork`'s default, beats chaining on measurements,
    though only by {out_of_fold.mean():.1f}% on average.
""")

# %% [markdown]
# This does not show that the published result is wrong. Real dielectric logs may vary in more independent
# ways than ours, which would make a bottleneck likelier. It shows that a gain over the one-step network is
# not by itself evidence for chaining.
#
# ## Deployment in the second well
#
# > **Predict first.** With one neuron in the last hidden layer, all eight one-step logs have the same shape.
# > Which will stray further from the measurement, the one-step curve or the stacked one? Will a wider network
# > close the gap?


# %% tags=["hide-input"]
def predict(model, logs):
    return pd.DataFrame(model.predict(logs[shale.INPUTS]), logs.index, shale.TARGETS)


def deployment(size, frequency):
    window = second.loc[2680:2740]
    curves = {
        method: predict(models[size, method, 0], window) for method in ("One-step", "Stacked")
    }
    names = [f"COND{frequency}", f"PERM{frequency}"]
    figure = synthetic_tracks(window, curves, {name: UNITS[name] for name in names}, height=540)
    for col, name in enumerate(names, 1):
        score = errors.loc["Blind well", size, :, 0][name]
        text = f"One-step {score['One-step']:.3f}<br>Stacked {score['Stacked']:.3f}"
        figure.add_annotation(
            1, col, text=text, x=0.5, y=1, xref="x domain", yref="y domain", yanchor="bottom"
        )
        figure.update_xaxes(
            1, col, range=[0, 1.2 * window[name].max()], type="linear", dtick=None
        )
    return figure.update_layout(margin_t=70)


explore(
    deployment,
    "Synthetic logs in 60 m of the blind simulated well. Above each track is the NRMSE over the whole well.",
    size=Choice(list(SIZES), label="Architecture"),
    frequency=Choice({f"{f:,} MHz": f for f in shale.MEGAHERTZ}, label="Targets"),
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
final = errors.loc["Blind well", "15-6-3", "Stacked, out-of-fold"].mean()
by_family = pd.DataFrame(
    final.to_numpy().reshape(2, 4),
    ["Conductivity", "Permittivity"],
    [f"{f:,} MHz" for f in shale.MEGAHERTZ],
)
table(
    by_family, "NRMSE of the default `StackedNetwork` in the blind well, averaged over seeds.", 3
)
conductivity, permittivity = by_family.mean(axis=1)
assert conductivity < permittivity < 0.07 and final.idxmax() == "PERM20"
say(f"""
    Conductivity (NRMSE {conductivity:.2f}) is easier than permittivity ({permittivity:.2f}), as in the
    published well (0.07 and 0.089): the laterologs already measure conductivity, at a lower frequency. The
    hardest log is permittivity at 20 MHz, where grain shape counts most. That our errors are smaller than the
    published ones says nothing about our networks: simulated rock is simpler than real rock.
""")

# %% [markdown]
# ## Take-aways
#
# - A stacked network ranks its targets with one network, then predicts them in that order, each from the
#   logs and the targets before it.
# - Rank on validation rows, and never let a measured target into a prediction.
# - Here the gain over one network came from giving each log its own network, not from the chain.
# - When a method changes two things at once, compare it with a control that changes only one.

# %% [markdown]
# ## Exercises
#
# ### Exercise 1: count the weights
#
# How many weights, biases included, has the last network of the chain at the size 15-6-3? Work it out, or
# count `coefs_` and `intercepts_` of `published.networks_[-1][0]`.

# %% tags=["exercise"]
answer = ...
check(
    answer,
    "eNqLNjQz1jPQUTDQM4wFABDDAow=",
    hint="The last network also sees seven targets, and has one output.",
)

# %% tags=["solution"]
# Solution
answer = (22 + 1) * 6 + (6 + 1) * 3 + (3 + 1) * 1
last = published.networks_[-1][0]
assert answer == sum(array.size for array in last.coefs_ + last.intercepts_)
check(answer, "eNqLNjQz1jPQUTDQM4wFABDDAow=")

# %% [markdown]
# ### Exercise 2: a chain of straight lines
#
# Any regressor can stand in for the networks, as `StackedNetwork(estimator=LinearRegression())`. Fit it with
# `chain="measured"` and with `chain="none"`, and give the first one's mean NRMSE in the blind well divided
# by the second's. Can you explain the number?

# %% tags=["exercise"]
answer = ...
check(
    answer,
    "eNqLNtQz0FEw0DMwMIoFABA-AoQ=",
    hint="Use nrmse_by_log(second[shale.TARGETS], predictions).mean() twice.",
)


# %% tags=["solution"]
# Solution
def linear_error(chain):
    model = pl.StackedNetwork(estimator=LinearRegression(), chain=chain).fit(X, Y)
    return nrmse_by_log(second[shale.TARGETS], predict(model, second)).mean()


# A linear function of linear functions is linear, and least squares has already found the best one.
answer = linear_error("measured") / linear_error("none")
check(answer, "eNqLNtQz0FEw0DMwMIoFABA-AoQ=")

# %% [markdown]
# ### Exercise 3: when would a chain help?
#
# Describe a set of training wells in which an earlier target would really improve a later one.

# %% [markdown] tags=["solution"]
# <details><summary>Solution</summary>
#
# One in which the earlier target was logged far more often than the later one, and is closely related to it:
# compressional slowness in fifty wells and shear slowness in two. The first network learns from rows that the
# second never sees, and the chain hands that knowledge on. `StackedNetwork` allows it, since a row with NaN
# in one target still trains the others.
#
# </details>

# %% [markdown]
# ## Check yourself
#
# <details><summary>Why must the ranking not use the test rows?</summary>
#
# The order is part of the model. Chosen on the test rows, it would be fitted to them, and their score would
# no longer be blind.
#
# </details>
#
# <details><summary>Model A has a lower NRMSE in its well than model B in another. Is A better?</summary>
#
# Not necessarily. Each is divided by its own well's range, which a single bed can double.
#
# </details>
#
# <details><summary>Could a synthetic dielectric log reveal a change in grain shape?</summary>
#
# Only so far as the change also shows in the conventional logs. A synthetic log rearranges their
# information, and adds none.
#
# </details>
