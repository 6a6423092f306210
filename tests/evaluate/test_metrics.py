import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from porolib.evaluate import nrmse, scores


def test_scores_equal_sklearn_and_scipy():
    rng = np.random.default_rng(0)
    observed = rng.normal(15, 5, 200)
    predicted = 0.8 * observed + rng.normal(4, 2, 200)
    r = stats.pearsonr(observed, predicted).statistic
    assert scores(observed, predicted).to_dict() == pytest.approx(
        {
            "n": 200,
            "mse": metrics.mean_squared_error(observed, predicted),
            "rmse": metrics.root_mean_squared_error(observed, predicted),
            "bias": predicted.mean() - observed.mean(),
            "r": r,
            "r2_paper": r**2,
            "nse": metrics.r2_score(observed, predicted),
        }
    )


def test_the_papers_r2_is_blind_to_bias_and_nse_is_not():
    result = scores([1, 2, 3], [3, 4, 5])
    assert result[["r2_paper", "bias", "nse"]].tolist() == pytest.approx([1, 2, 1 - 12 / 2])


def test_rows_missing_either_value_are_left_out():
    assert scores([1, np.nan, 3, 4], [2, 2, np.nan, 7])[["n", "mse"]].tolist() == [2, 5]


@pytest.mark.filterwarnings("error")
def test_undefined_scores_are_nan():
    assert scores([], []).drop("n").isna().all()
    assert scores([0.1] * 3, [1, 2, 3])[["r", "nse"]].isna().all()
    assert scores([1, 2, 3], [2, 2, 2])["nse"] == pytest.approx(0)
    assert np.isnan(nrmse([2, 2], [1, 3]))


def test_a_column_vector_is_refused_rather_than_broadcast():
    with pytest.raises(ValueError, match="same length"):
        scores(np.arange(3), np.arange(3)[:, None])


def test_nrmse_divides_by_the_observed_range():
    assert nrmse([0, 10], [3, 7]) == pytest.approx(0.3)
