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
# # Porosity from well logs
#
# Core gives porosity exactly, for a few metres of a few wells. Logs cover every well, and measure porosity
# only at second hand. This book builds two published ways of learning the one from the other, tests them on
# wells they have never seen, and ends with a tool for your own files.
#
# ## What we found

# %% tags=["prose"]
import pandas as pd
import porolib as pl
from porolib.paths import shipped
from porolib.views import colour, new_figure, say, show, table
from porolib.views.charts import dot_chart

# The simulated field is scored here. The real fields' scores are recorded, so that this page needs no
# download; a test compares them with a new run.
recorded = pd.read_csv(shipped("data") / "recorded-scores.csv", index_col=["field", "model"])
fields = {
    "Simulated sandstone": pl.run_study(pl.datasets.simulated()).pooled,
    "Volve sandstone": recorded.loc["volve"],
    "COSTA carbonate": recorded.loc["costa"],
}
rmse = pd.DataFrame({name: scores["rmse_pu"] for name, scores in fields.items()})
rmse = rmse.loc[rmse.mean(axis=1).sort_values().index]
coverage = [scores.loc["Default", "coverage"] for scores in fields.values()]
volve = rmse["Volve sandstone"]

assert (rmse.loc["Linear regression"] < rmse.loc[["GRNN", "FFBP"]].min()).all()
assert (rmse.idxmin() == "Default").all()
assert all(
    recorded.loc[(name, "Linear regression"), "vs_default_low"] < 0 for name in ("volve", "costa")
)
say(f"""
    [Konaté and others (2015)](manual/references.md#konaté-2015) predicted core porosity from four logs, and
    ranked a generalised regression neural network (GRNN) above a back-propagation network (FFBP). With their
    settings, on wells kept out of training, **a straight line beat both networks in all three of our fields**.
    In Volve its error is {volve["Linear regression"]:.1f} porosity units (p.u.), against {volve["GRNN"]:.1f}
    for the GRNN and {volve["FFBP"]:.1f} for the FFBP. porolib's default model, a robust trend that expects
    logs to drift between wells, has the least error in each field, though on the real wells its lead over the
    straight line is within chance. Its 80% interval holds {min(coverage):.0%} to {max(coverage):.0%} of blind
    plugs. What pays is the care around the model: putting core on depth, finding bad wells, and giving no
    number in rock that was never cored.
""")

# %% tags=["prose"]
figure = new_figure(1, 3, titles=list(rmse), shared_y=True, height=320)
for column, name in enumerate(rmse, 1):
    colours = [colour(model) for model in rmse.index]
    dot_chart(rmse[name], "RMSE (p.u.)", bars=True, colours=colours, at=(figure, 1, column))
show(
    figure,
    "Error on blind wells, each predicted from the others after automatic depth matching. Shorter is better.",
)

# %% tags=["prose"]
# NBVAL_IGNORE_OUTPUT
table(
    rmse.rename_axis("Model"),
    "The same errors, as RMSE in p.u. GRNN and FFBP have the paper's settings, and the FFBP one seed. The default "
    "model was developed on these three fields, so expect a smaller lead on yours. Volve: Equinor and the Volve "
    "licence partners. COSTA: Heriot-Watt University.",
)

# %% [markdown]
# ## Where to start
#
# - **To learn the subject,** read in order from [Logs and core](01-logs-and-core.ipynb). The
#   [glossary](manual/glossary.md) explains both the rocks and the learning.
# - **To judge the evidence,** read [Honest validation](08-honest-validation.ipynb), then
#   [Volve](10-volve.ipynb) and [COSTA](11-costa.ipynb).
# - **To predict porosity in your wells,** use the [workbench](15-workbench.ipynb) or
#   [one command](manual/commands.md).
# - **To fill in a missing log,** see [the stacked network](12-stacked-network.ipynb) and
#   [the sonic contest](14-sonic-contest.ipynb).
# - **To teach a class,** start with the [teaching guide](manual/teaching.md).
#
# The sliders move in this site, and every chapter is also a notebook that you can
# [run and change](manual/install.md).
