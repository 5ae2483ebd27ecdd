"""The tables of a cue-combination dataset. Weights are cue A's."""

from bayesnav.core.declarations import Table, text
from bayesnav.core.shared_tables import MODEL_COMPARISON, MODEL_FITS, TESTS, Columns
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.ingest.declarations import trials_table

PERSON = "group participant"
SINGLE: Columns = {
    "n_cue_a": "Trials, cue A",
    "n_cue_b": "Trials, cue B",
    "sd_cue_a": "SD, cue A",
    "sd_cue_b": "SD, cue B",
    "bias_cue_a": "Bias, cue A",
    "bias_cue_b": "Bias, cue B",
}
WEIGHTS: Columns = {"weight_optimal": "Optimal weight", "weight_empirical": "Empirical weight"}
LINES: Columns = {
    "weight": text("Weight"),
    "method": text("Method"),
    "intercept": "Intercept",
    "slope": "Slope",
}
SDS: Columns = {
    "sd_observed": "Observed SD",
    "sd_standard": "Standard model",
    "sd_resampling": "R+",
    "sd_no_resampling": "R−",
    "sd_mixture": "Mixture",
    "sd_constant_mean": "Constant mean",
    "sd_noise_aware": "Noise-aware r",
}
AVERAGE: Columns = {"p_resampling": "Probability of R+", "sd_average": "Bayes average"}
RATIOS: Columns = {"benchmark": text("Benchmark"), "sd_ratio": "Ratio"}
VERDICT: Columns = {"r": "Calibrated r", "p_value": "p", "verdict": text("Verdict")}
OF_THE_VERDICT = ["r", "r_low", "r_high", "p_value", "p_fit", "verdict"]

TRIALS = trials_table(
    CueCombination,
    {
        "individual": text("Individual"),
        "conflict_size": "Conflict",
        "conflict_level": "Its bin",
        "error_along": "Error along the way",
        "error_across": "Error across it",
        "conflict_along": "Cue A's move along the way",
        "conflict_across": "Cue A's move across it",
        "true_variance": "True variance",
        "true_weight": "True weight",
    },
)
MEASURES = {
    "sd_cue_a": "the SD with {cue_a} alone",
    "sd_cue_b": "the SD with {cue_b} alone",
    "sd_combined": "the SD with both cues",
    "sd_conflict": "the SD in conflict",
    "log_sd_over_better": "the log of the SD over the better cue's",
    "log_sd_over_optimum": "the log of the SD over the optimum",
    "weight_optimal": "the optimal weight on {cue_a}",
    "weight_signed": "the signed weight on {cue_a}",
    "weight_excess": "the signed less the optimal weight",
    "weight_empirical": "the published, unsigned weight",
    "weight_direction": "the weight on {cue_a} in direction",
    "weight_excess_direction": "the weight in direction less its optimum",
}
ANSWERS = Table(
    "answers",
    "The [headline's questions](answers.md). With several groups, `all` has the pooled rows",
    "group question",
    {
        "question": text("Question"),
        "answer": text("Answer"),
        "estimate": "Estimate",
        "t": "t",
        "df": "df",
        "p_value": "p",
        "effect_size": "d",
        "margin": "Margin",
        "p_equivalence": "p, equivalence",
    },
    verdict=[
        "answer",
        "estimate",
        "estimate_low",
        "estimate_high",
        "t",
        "effect_size",
        "p_value",
        "p_equivalence",
    ],
)
PULL_EVIDENCE = Table(
    "pull_evidence",
    "The scaled χ² of each r over all groups, which adds up across datasets",
    "r",
    {
        "r": "r",
        "deviance": "χ²",
        "deviance_otherwise": "χ², with a shortfall read the other way",
        "df": "df",
    },
)
WEIGHT_BY_SIZE = Table(
    "weight_by_size",
    "The mean signed weight at each size of conflict, to either side",
    "group size_from size_to",
    {"size_from": "Conflict from", "size_to": "to", "weight_signed": "Signed weight"},
)
POOLED_CHECK = Table(
    "pooled_check",
    "The pooled test of r on simulated navigators in this design",
    "",
    {"cohorts": "Cohorts", "false_positives": "False positives", "power": "Power"},
)
CALIBRATED = Table(
    "calibrated",
    "The verdict, r, its one-sided p, the mean signed weight and the gain. `note` says why, if the "
    "test cannot be run",
    "group",
    VERDICT
    | {
        "preference": "Preference",
        "p_fit": "p of fit",
        "weight_signed": "Signed weight",
        "weight_signed_otherwise": "Signed weight, with a shortfall read the other way",
        "weight_optimal": "Optimal weight",
        "weight_optimal_pooled": "Optimal weight, partially pooled",
        "weight_excess": "Signed less that",
        "gain": "Gain",
        "share_walked": "Share walked",
        "compression": "Compression",
        "target_dependence": "Variance explained by the target",
    },
    verdict=OF_THE_VERDICT,
)
SIGNED_WEIGHTS = Table(
    "signed_weights",
    "The signed weight: measured, partially pooled and fitted",
    PERSON,
    {
        "weight_signed": "Measured",
        "weight_pooled": "Partially pooled",
        "weight_optimal_pooled": "Optimal",
        "weight_fitted": "Fitted",
        "gain": "Gain",
    },
)
COMBINATION = Table(
    "combination",
    "Observed SD over that of the better cue, the optimum and alternation",
    "group condition benchmark",
    RATIOS | {"p_value": "p"},
)
COMBINATION_BY_PARTICIPANT = Table(
    "combination_by_participant",
    "The same for each person",
    f"{PERSON} condition benchmark",
    RATIOS,
)
ROBUSTNESS = Table(
    "robustness",
    "Both tests under other outlier rules, and without each participant",
    "group change outlier_rule participant",
    VERDICT
    | {
        "change": text("Change"),
        "outlier_rule": text("Rule"),
        "participant": text("Without"),
        "r_published": "r, paper's method",
        "bf_standard": "Bayes factor for the standard model",
    },
    verdict=OF_THE_VERDICT,
)
DESIGN_CHECK = Table(
    "design_check",
    "Both tests on simulated navigators in this design",
    "group",
    {
        "cohorts": "Cohorts",
        "optimal_r": "The paper's r, if optimal",
        "optimal_r_median": "If optimal",
        "share_at_least_observed": "Share with r at least as observed",
        "published_false_positives": "False positives, paper's method",
        "calibrated_false_positives": "False positives",
        "false_positives_short": "If people stop 15% short",
        "false_positives_compressed": "If responses are compressed by 15%",
        "calibrated_power": "Power",
    },
)
OPTIMAL_COHORTS = Table(
    "optimal_cohorts",
    "The paper's statistics for each simulated cohort of optimal navigators",
    "",
    {"r": "r", "bf_standard": "Bayes factor for the standard model"},
)
SINGLE_CUES = Table("single_cues", "Each cue's trials, SD and bias", PERSON, SINGLE)
CUE_WEIGHTS = Table(
    "cue_weights",
    "The paper's Table 1",
    PERSON,
    SINGLE
    | WEIGHTS
    | {
        "n_combined": "Trials, combined",
        "n_conflict": "Trials, conflict",
        "sd_combined": "SD, combined",
        "sd_conflict": "SD, conflict",
        "sd_optimal": "SD, optimal",
        "distance_cue_a": "Distance to cue A",
        "distance_cue_b": "Distance to cue B",
    },
)
STANDARD_MODEL = Table(
    "standard_model",
    "Paired tests of observed against optimal SD",
    "group condition",
    {
        "sd_observed": "Observed",
        "sd_optimal": "Optimal",
        "excess": "Difference",
        "t": "t",
        "p_value": "p",
        "bf_no_difference": "Bayes factor",
    },
)
WEIGHTED_LOSS = Table(
    "weighted_loss",
    "The paper's Table 3, and the fits of c² (`inf` means no pull)",
    "group",
    {
        "r": "r",
        "bf_standard": "Standard model",
        "c2_common": "c²",
        "c2_noise_aware": "c², noise-aware",
        "bf_common_vs_r": "Common c²",
        "bf_noise_aware_vs_r": "Noise-aware r",
    },
)
CORRECTED_WEIGHTS = Table(
    "corrected_weights",
    "The points of the paper's Figs. 8 and 12 to 16",
    PERSON,
    WEIGHTS | {"weight_corrected": "Corrected weight"},
)
REGRESSIONS = Table("regressions", "Their lines", "group weight method", LINES)
PREDICTED_SDS = Table(
    "predicted_sds", "Each model's conflict SD", PERSON, SDS | {"r_noise_aware": "Noise-aware r"}
)
BAYES_AVERAGE = Table(
    "bayes_average",
    "The same, with the average of R+ and R−",
    PERSON,
    {**PREDICTED_SDS.columns, **AVERAGE},
)
VARIANCE_MODELS = Table(
    "variance_models",
    "The paper's Table 4 and Fig. 9",
    "group",
    SDS
    | AVERAGE
    | {
        "bf_data_vs_average": "Data match the average",
        "bf_standard_vs_average": "Standard model",
        "bf_mixture_vs_average": "Mixture",
        "bf_constant_mean_vs_average": "Constant mean",
        "bf_noise_aware_vs_average": "Noise-aware r",
    },
)
BY_CONFLICT = Table(
    "by_conflict",
    "Mean and SD beside fusion's, for directions and for several or large conflicts",
    f"{PERSON} condition conflict",
    {
        "conflict": "Conflict",
        "mean": "Mean",
        "sd": "SD",
        "mean_fused": "Mean, if fused",
        "sd_fused": "SD, if fused",
    },
)
STRATEGIES = Table(
    "strategies",
    "Each strategy's fit",
    f"{PERSON} model",
    MODEL_FITS
    | {
        "favoured": text("Favoured cue"),
        "sd_cue_a": "SD, cue A",
        "sd_cue_b": "SD, cue B",
        "share_cue_a": "Share of cue A",
        "switch": "Switch",
    },
    by_model=".*",
)
STRATEGY_COMPARISON = Table(
    "strategy_comparison", "The strategies across participants", "group model", MODEL_COMPARISON
)
COVARIANCE_MODELS = Table(
    "covariance_models",
    "Held-out log likelihood a trial, in 2-D",
    f"{PERSON} model loss",
    MODEL_FITS | {"loss": text("Loss"), "r": "r"},
)
COVARIANCE_TESTS = Table("covariance_tests", "Their differences", "group id", TESTS)
STATED = Table(
    "stated",
    "Using and ignoring a stated prior or correlation",
    PERSON,
    {
        "weight_cue_a": "Optimal weight",
        "weight_prior": "Weight on the prior",
        "weight_prior_optimal": "Optimal weight on the prior",
        "sd_observed": "Observed SD",
        "sd_ignoring": "SD, ignoring the prior",
        "sd_using": "SD, using it",
        "sd_posterior": "SD of the posterior",
    },
)
STATED_TESTS = Table("stated_tests", "Their tests", "group id", TESTS)
DECISIONS = Table(
    "decisions",
    "Bayes actions and expected losses",
    f"{PERSON} loss",
    {
        "loss": text("Loss"),
        "sd_posterior": "SD of the posterior",
        "bayes_action": "Bayes action",
        "observed": "Observed",
        "expected_loss": "Least expected loss",
        "expected_loss_observed": "Expected loss, as observed",
    },
)
DECISION_TESTS = Table("decision_tests", "Responses against those actions", "group id", TESTS)
ANSWER_RATES = Table(
    "answer_rates",
    "From `snakemake validate`: the answers and contrasts on simulated cohorts",
    "scenario trials question truth",
    {
        "scenario": text("Scenario"),
        "trials": "Trials",
        "question": text("Question"),
        "truth": text("Truth"),
        "cohorts": "Cohorts",
        "false_findings": "False findings",
        "coverage": "Coverage",
        "power": "Power",
        "within_limits": "Within the limits",
    },
)
