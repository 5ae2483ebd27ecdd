"""The parameters of the strategies, against the navigators who were simulated."""

from bayesnav.core.arrays import generator
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.simulate import simulate_dataset
from bayesnav.cue_combination.theory.conflicts import strategies
from bayesnav.papers.mcnamara_chen_2022.explanations import zhao_warren


def fits_to(strategy, participants):
    settings = zhao_warren([strategy], participants=participants)
    return strategies(screen(simulate_dataset(settings, generator(0)), settings), settings)


def test_a_share_or_switch_that_is_no_estimate_keeps_only_its_interval():
    fits = fits_to("one_cue", 6)  # who never alternate, and never switch
    shares, switches = (fits[fits.model == name] for name in ("alternation", "causal_inference"))
    at_bound = shares[shares.share_cue_a_flag == "at bound"]
    assert len(at_bound) >= 3
    assert at_bound.share_cue_a.isna().all()
    assert (at_bound.share_cue_a_high > at_bound.share_cue_a_low).all()
    assert not shares.share_cue_a.isin([0, 1]).any()
    assert switches.switch.isna().sum() >= 3


def test_the_interval_of_a_true_share_covers_it():
    fits = fits_to("alternation", 20).query("model == 'alternation'")
    assert set(fits.share_cue_a_flag) == {""}
    assert ((fits.share_cue_a_low < 0.5) & (fits.share_cue_a_high > 0.5)).mean() >= 0.85
