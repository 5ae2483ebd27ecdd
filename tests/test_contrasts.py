"""The one comparison step, against scipy, statsmodels and published values."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import AnovaRM, anova_lm
from statsmodels.stats.multitest import multipletests

from bayesnav.comparison.contrasts import contrasts, simple_contrasts
from bayesnav.comparison.models import anovas, covariate_slopes
from bayesnav.comparison.samples import samples
from bayesnav.core.statistics import log_jzs_bayes_factor


def study(between, within, sizes, seed=0):
    """A row for each person and cell. `between` and `within` give each factor's levels."""
    rng, rows, person = np.random.default_rng(seed), [], 0
    for levels, size in zip(product(*between.values()), sizes, strict=True):
        for _ in range(size):
            person, own = person + 1, rng.normal()
            for cell in product(*within.values()):
                row = dict(zip([*between, *within], [*levels, *cell], strict=True))
                rows.append(row | {"person": person, "value": own + rng.normal()})
    rows = pd.DataFrame(rows)
    varies = dict.fromkeys(between, "between") | dict.fromkeys(within, "within")
    rows.attrs["varies"] = varies
    return rows.assign(group=rows[list(varies)].agg("".join, axis=1), participant=rows.person)


def laid_out(rows):
    varies = rows.attrs["varies"]
    groups = rows.melt("group", list(varies), "factor", "level").drop_duplicates()
    estimates = rows[["group", "participant", "value"]].assign(
        condition="all", measure="m", se=np.nan
    )
    people = rows[["group", "participant", "person"]].assign(fewest=1)
    return list(samples(estimates, groups.assign(varies=groups.factor.map(varies)), people))


def test_students_sleep_data_give_the_published_test_and_bayes_factor():
    """Student (1908); the Bayes factor is the one in the manual of R's BayesFactor."""
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    rows = study({}, {"drug": "ab"}, [10]).assign(value=np.ravel([first, second], "F"))
    row = contrasts(laid_out(rows)).iloc[0]
    found = row[["difference", "difference_low", "difference_high", "t", "p_value", "bf"]]
    assert found.tolist() == pytest.approx(
        [-1.58, -2.4599, -0.7001, -4.0621, 0.002833, 17.259], 1e-3
    )
    assert row.effect_size == pytest.approx(-1.58 / np.std(np.subtract(first, second), ddof=1))


def test_the_two_sample_bayes_factor_is_an_average_of_noncentral_t_densities():
    t, n1, n2 = 2.3, 12, 20
    n, df = n1 * n2 / (n1 + n2), n1 + n2 - 2
    effects = np.linspace(-4, 4, 4001)
    density = stats.nct.pdf(t, df, effects * np.sqrt(n)) * stats.cauchy.pdf(effects, scale=0.707)
    expected = np.trapezoid(density, effects) / stats.t.pdf(t, df)
    assert np.exp(-log_jzs_bayes_factor(t, n, 0.707, df)) == pytest.approx(expected, 1e-4)


def test_three_levels_give_each_pairs_welch_test_and_holms_correction():
    rows = study({"age": "abc"}, {}, [5, 9, 14])
    table, by_age = contrasts(laid_out(rows)), dict(list(rows.groupby("age").value))
    for row in table.itertuples():
        test = stats.ttest_ind(by_age[row.first], by_age[row.second], equal_var=False)
        assert (row.difference_low, row.difference_high) == pytest.approx(
            test.confidence_interval()
        )
    assert table.p_holm.tolist() == pytest.approx(multipletests(table.p_value, method="holm")[1])
    assert anovas(laid_out(rows)).f.item() == pytest.approx(stats.f_oneway(*by_age.values())[0])


def test_three_factors_within_people_give_statsmodels_anova():
    rows = study({}, {"a": "xy", "b": "uvw", "c": "pq"}, [9])
    expected = AnovaRM(rows, "value", "person", ["a", "b", "c"]).fit().anova_table["F Value"]
    found = anovas(laid_out(rows)).set_index("effect").f.rename(lambda e: e.replace(" × ", ":"))
    assert found.to_dict() == pytest.approx(expected.to_dict())


def test_unequal_groups_give_type_three_sums_of_squares():
    rows = study({"a": "xy", "b": "uvw"}, {"c": "pq"}, [4, 9, 5, 7, 3, 6])
    found = anovas(laid_out(rows)).set_index("effect").f
    wide = rows.pivot(index=["person", "a", "b"], columns="c", values="value").reset_index()
    for score, effects in {
        "p + q": ["a", "b", "a × b"],
        "p - q": ["a × c", "b × c", "a × b × c"],
    }.items():
        table = anova_lm(ols(f"I({score}) ~ C(a, Sum) * C(b, Sum)", wide).fit(), typ=3)
        assert found[effects].tolist() == pytest.approx(table.F[1:4].tolist())
    simple = simple_contrasts(laid_out(rows)).query("factor == 'c' and at == 'a y, b u'")
    own = wide.query("a == 'y' and b == 'u'")
    assert simple.p_value.item() == pytest.approx(stats.ttest_rel(own.p, own.q).pvalue)


def test_a_small_noisy_group_makes_no_false_interaction():
    layout, rng, found = study({"a": "xy"}, {"c": "pq"}, [8, 32]), np.random.default_rng(1), []
    for _ in range(200):
        rows = layout.assign(value=rng.normal(0, np.where(layout.a == "x", 3, 1)))
        found.append(anovas(laid_out(rows)).iloc[-1])
    found = pd.DataFrame(found)
    assert (found.p_holm < 0.05).mean() < 0.09 < (found.p_value < 0.05).mean()


def test_missing_a_hard_cell_does_not_make_a_group_look_better():
    rows = study({"age": "xy"}, {"task": "pq"}, [30, 30])
    rows["value"] += 100 * (rows.task == "q")
    rows = rows[~((rows.person <= 15) & (rows.task == "q"))]
    table = contrasts(laid_out(rows)).set_index("factor")
    assert abs(table.difference["age"]) < 1
    assert table.n_first.to_dict() == {"age": 30, "task": 45}
    assert set(anovas(laid_out(rows)).incomplete) == {15}


def test_one_factor_is_not_taken_for_another_that_it_goes_with():
    rows = study({"age": "xy", "sex": "fm"}, {}, [40, 8, 8, 40])
    rows["value"] += 10 * (rows.sex == "m")
    age = contrasts(laid_out(rows)).set_index("factor").loc["age"]
    assert age.difference_low < 0 < age.difference_high
    wholly = rows[rows.group.isin(["xf", "ym"])]
    assert contrasts(laid_out(wholly)).p_value.isna().all()


def test_a_slope_is_that_within_the_groups():
    rows = study({"site": "xy"}, {}, [20, 25])
    rows["age"] = np.random.default_rng(2).uniform(20, 40, len(rows)) + 30 * (rows.site == "y")
    rows["value"] += 0.2 * rows.age - 20 * (rows.site == "y")
    covariates = pd.DataFrame({"person": rows.person, "covariate": "age", "value": rows.age})
    row = covariate_slopes(laid_out(rows), covariates).iloc[0]
    fit = ols("value ~ age + site", rows).fit(cov_type="HC3", use_t=True)
    assert [row.slope_low, row.slope_high] == pytest.approx(fit.conf_int().loc["age"].tolist())
    assert row.slope_low < 0.2 < row.slope_high


def test_a_measure_whose_fits_often_end_at_a_bound_is_not_compared():
    rows = study({"age": "xy"}, {}, [10, 10])
    rows.loc[:2, "value"] = np.nan
    row = contrasts(laid_out(rows)).iloc[0]
    assert (row.note, np.isnan(row.difference)) == (
        "over a tenth of the fits give no estimate",
        True,
    )
