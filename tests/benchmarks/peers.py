"""porolib beside other implementations, on one thread, interleaved, with a measure of agreement."""

import contextlib
import io
import time
import tracemalloc
import warnings

import lasio
import numpy as np
from joblib import parallel_config
from scipy.optimize import least_squares
from scipy.spatial.distance import cdist
from scipy.special import expit
from statsmodels.nonparametric.kernel_regression import KernelReg
from threadpoolctl import threadpool_limits
from wells import plugs, write_wells

import porolib as pl

SIGMAS = np.geomspace(0.005, 0.5, 50)


def race(title, target, entries, repeats):
    """`entries` maps a name to a call, which returns a result, and the share of the work that it does."""
    best, quality = {}, {}
    with threadpool_limits(1), parallel_config(backend="sequential"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for repeat in range(repeats):
            for name, (call, share) in entries.items():
                if repeat > 1 and best.get(name, 0) * share > 1:
                    continue
                with contextlib.suppress(ModuleNotFoundError), contextlib.redirect_stdout(io.StringIO()):
                    start = time.perf_counter()
                    quality[name] = call()
                    best[name] = min(best.get(name, np.inf), (time.perf_counter() - start) / share)
        tracemalloc.start()
        entries["porolib"][0]()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    print(f"\n{title} (target {target}x; porolib peaks at {peak:.0f} MB)")
    for name, (_, share) in entries.items():
        if name not in best:
            print(f"  {name:<26} not installed")
            continue
        scaled = f", scaled up from {share:.1%} of the work" if share < 1 else ""
        ratio = best[name] / best["porolib"]
        print(
            f"  {name:<26} {1000 * best[name]:11,.2f} ms {ratio:7.1f}x   result {quality[name]:.6g}{scaled}"
        )


def unit(X, like):
    return (X - like.min(axis=0)) / np.ptp(like, axis=0)


def grnn(title, target, rows, queries, share, repeats):
    """The result is the mean of the first 100 predictions."""
    (X, y), Q = plugs(rows), plugs(queries, seed=1)[0]
    few = Q[: int(share * queries)]

    def with_cdist():
        weights = np.exp(-cdist(unit(few, X), unit(X, X), "sqeuclidean") / (2 * 0.02**2))
        return weights @ y / weights.sum(axis=1)

    def pygrnn():
        from pyGRNN import GRNN

        return GRNN(sigma=0.02, calibration="None").fit(unit(X, X), y).predict(unit(few, X))

    def kernelsmooth():
        from kernelsmooth import KernelRegression

        width = 0.02 * np.ptp(X, axis=0) / X.std(axis=0, ddof=1)
        return KernelRegression(width, diag_cov=True).fit(X, y).predict(few)

    def statsmodels():
        return KernelReg(y, unit(X, X), "cccc", "lc", [0.02] * 4).fit(unit(few, X))[0]

    def attention():
        q, k = ((unit(part, X) - 0.5) / 0.02 for part in (few, X))
        return attend(q, k, y)

    calls = {"cdist + exp": with_cdist, "pyGRNN": pygrnn, "kernelsmooth": kernelsmooth}
    calls |= {"statsmodels": statsmodels, "torch attention (no peer)": attention}
    entries = {"porolib": (lambda: pl.GRNN(0.02).fit(X, y).predict(Q)[:100].mean(), 1)}
    entries |= {name: (lambda call=call: call()[:100].mean(), share) for name, call in calls.items()}
    race(title, target, entries, repeats)


def attend(q, k, y, mask=None):
    import torch

    torch.set_num_threads(1)
    parts = (np.c_[q, np.ones(len(q))], np.c_[k, -0.5 * (k * k).sum(axis=1)], y[:, None].repeat(5, axis=1))
    tensors = [torch.from_numpy(part)[None, None] for part in parts]
    mask = None if mask is None else torch.from_numpy(mask)
    return torch.nn.functional.scaled_dot_product_attention(*tensors, mask, scale=1.0)[0, 0, :, 0].numpy()


def sweep(title, target, rows, sigmas, repeats):
    """The result is the left-out MSE at the 26th sigma."""
    X, y = plugs(rows)
    tried = SIGMAS[25 % (50 // sigmas) :: 50 // sigmas]

    def score(predict):
        return {sigma: np.mean((predict(sigma) - y) ** 2) for sigma in tried}[SIGMAS[25]]

    def with_cdist():
        squares = cdist(unit(X, X), unit(X, X), "sqeuclidean")
        np.fill_diagonal(squares, np.inf)
        return score(lambda sigma: (weights := np.exp(squares / (-2 * sigma**2))) @ y / weights.sum(axis=1))

    def kernelsmooth():
        from kernelsmooth._kernel_regression import _get_kr_loo

        def predict(sigma):
            mean, own = _get_kr_loo(unit(X, X), y, np.full(4, sigma))
            return y - (y - mean) / np.maximum(1 - own, 1e-8)

        return score(predict)

    def attention():
        z, others = unit(X, X) - 0.5, ~np.eye(rows, dtype=bool)
        return score(lambda sigma: attend(z / sigma, z / sigma, y, others))

    calls = {"cdist + exp": with_cdist, "kernelsmooth": kernelsmooth, "torch attention (no peer)": attention}
    entries = {"porolib": (lambda: pl.GRNNCV(SIGMAS).fit(X, y).cv_mse_[25], 1)}
    race(title, target, entries | {name: (call, sigmas / 50) for name, call in calls.items()}, repeats)


def per_log():
    """The result is the RMSE on 300 new rows."""
    (X, y), (Q, truth) = plugs(1046), plugs(300, seed=1)

    def kernelsmooth():
        from kernelsmooth import KernelRegression

        return KernelRegression("lscv", diag_cov=True).fit(X, y).predict(Q)

    def pygrnn():
        from pyGRNN import GRNN

        return GRNN(sigma=0.05, calibration="gradient_search").fit(unit(X, X), y).predict(unit(Q, X))

    calls = {"porolib": lambda: pl.GRNNCV(per_feature=True).fit(X, y).predict(Q)}
    calls |= {"kernelsmooth": kernelsmooth, "pyGRNN": pygrnn}
    entries = {name: (lambda c=call: np.sqrt(np.mean((c() - truth) ** 2)), 1) for name, call in calls.items()}
    race("A sigma per log, 1,046 rows", 3, entries, 5)


def lm(title, target, X, Y, hidden, steps, share, repeats):
    """The result is the final MSE. All start from the same weights but pyrenn, whose neurons are tanh."""
    start = pl.FFBP(hidden, max_iter=0).fit(X, Y)
    A, T = np.c_[start.x_scale_.forward(X), np.ones(len(X))], start.y_scale_.forward(Y)
    outputs, few = Y.shape[1], max(1, round(steps * share))

    def layers(w):
        first, second = start.network_.layers(w)
        return np.c_[expit(A @ first.T), np.ones(len(A))], second

    def jacobian(w):
        h, second = layers(w)
        inner = (h[:, None, :-1] * (1 - h[:, None, :-1]) * second[:, :-1])[..., None] * A[:, None, None]
        outer = np.eye(outputs)[None, :, :, None] * h[:, None, None]
        return np.hstack([inner.reshape(T.size, -1), outer.reshape(T.size, -1)])

    def residuals(w):
        h, second = layers(w)
        return (h @ second.T - T).ravel()

    def scipy():
        return np.mean(
            least_squares(residuals, start.weights_, jacobian, method="lm", max_nfev=few + 1).fun ** 2
        )

    def pyrenn():
        import pyrenn

        net = pyrenn.train_LM(A[:, :-1].T, T.T, pyrenn.CreateNN([X.shape[1], hidden, outputs]), 1, 0)
        return np.mean((pyrenn.NNOut(A[:, :-1].T, net) - T.T) ** 2)

    def torch_lm():
        import torch
        from torch_levenberg_marquardt.training import LevenbergMarquardtModule

        torch.set_num_threads(1)
        first, second = torch.nn.Linear(X.shape[1], hidden), torch.nn.Linear(hidden, outputs)
        for layer, weights, bias in zip((first, second), start.coefs_, start.intercepts_, strict=True):
            layer.weight.data, layer.bias.data = torch.tensor(weights.T.copy()), torch.tensor(bias)
        net = torch.nn.Sequential(first, torch.nn.Sigmoid(), second)
        trainer = LevenbergMarquardtModule(net, solve_method="cholesky")
        inputs, targets = torch.tensor(A[:, :-1]), torch.tensor(T)
        for _ in range(steps):
            trainer.training_step(inputs, targets)
        return float(((net(inputs) - targets) ** 2).mean())

    entries = {"porolib": (lambda: pl.FFBP(hidden, max_iter=steps).fit(X, Y).loss_curve_[-1], 1)}
    entries |= {"scipy least_squares": (scipy, few / steps), "torch-levenberg-marquardt": (torch_lm, 1)}
    race(title, target, entries | {"pyrenn": (pyrenn, 1 / steps)}, repeats)


def run(folder):
    grnn("GRNN, 732 rows, 314 queries", 4, 732, 314, 1, 50)
    sweep("Leave-one-out over 50 sigmas, 1,046 rows", 7, 1046, 50, 5)
    sweep("The same, 10,000 rows", 6, 10_000, 5, 1)
    grnn("1,000,000 queries, 5,000 rows", 6, 5000, 1_000_000, 0.005, 2)
    per_log()
    X, y = plugs(732)
    lm("LM 4-10-1, 732 rows, 100 steps", 5, X, y[:, None], 10, 100, 1, 7)
    rng = np.random.default_rng(0)
    X = rng.random((5000, 15))
    Y = np.sin((X - 0.5) @ rng.normal(size=(15, 8))) + rng.normal(0, 0.1, (5000, 8))
    lm("LM 15-20-8, 5,000 rows, 20 steps", 7, X, Y, 20, 20, 0.05, 2)
    (path,), _ = write_wells(folder / "one", 1, 30_000, 0)
    entries = {"porolib": (lambda: pl.read_logs(path).logs["RHOB"].mean(), 1)}
    race("Read a LAS of 30,000 x 20", 2, entries | {"lasio": (lambda: lasio.read(path)["RHOB"].mean(), 1)}, 7)
