"""Each kind's analyses, between ingestion and drawing. The rules and the Python API both run these.

A step becomes a rule, and a script in workflow/scripts/, of the same name.
"""

from typing import NamedTuple


class Step(NamedTuple):
    script: str
    reads: list[str]
    writes: list[str]
    minutes: int = 10  # to ask of a cluster


def step(script: str, reads: str, writes: str, minutes: int = 10) -> Step:
    return Step(script, reads.split(), writes.split(), minutes)


STEPS = {
    "cue_combination": [
        step("fit_single_cues", reads="trials", writes="single_cues"),
        step("predict_double_cue", reads="trials single_cues", writes="cue_weights standard_model"),
        step(
            "fit_weighted_loss",
            reads="cue_weights",
            writes="weighted_loss corrected_weights regressions",
        ),
        step("predict_variability", reads="cue_weights weighted_loss", writes="predicted_sds"),
        step("average_models", reads="predicted_sds", writes="bayes_average variance_models"),
        step(
            "calibrate",
            reads="trials",
            writes="calibrated signed_weights robustness combination combination_by_participant",
        ),
        step("check_design", reads="trials weighted_loss", writes="design_check optimal_cohorts"),
        step(
            "compare_conflicts",
            reads="trials",
            writes="by_conflict strategies strategy_comparison",
            minutes=30,
        ),
        step(
            "extend_fusion",
            reads="trials",
            writes="covariance_models covariance_tests stated stated_tests decisions",
        ),
    ],
    "causal_inference": [
        step(
            "infer_causes",
            reads="trials",
            writes="causal_inference model_comparison parameter_medians predictive_checks "
            "eccentricity",
            minutes=60,
        )
    ],
    "magnitude": [
        step(
            "fit_two_stage",
            reads="trials",
            writes="magnitude_fits magnitude_predictions magnitude_held_out",
        ),
        step(
            "measure_effects",
            reads="magnitude_predictions magnitude_held_out",
            writes="magnitude_effects range_effects magnitude_tests",
        ),
        step(
            "compare_senses",
            reads="trials magnitude_fits magnitude_predictions magnitude_effects",
            writes="magnitude_transfer stimulus_levels fusion_anovas fusion_tests",
        ),
    ],
    "triangle": [
        step(
            "fit_triangles",
            reads="trials",
            writes="triangle_fits triangle_end_points triangle_held_out",
        ),
        step(
            "compare_strategies",
            reads="trials triangle_held_out",
            writes="triangle_behaviour triangle_tests triangle_anovas triangle_overall",
        ),
    ],
    "pointing": [
        step("compute_observers", reads="trials", writes="hit_surface observers"),
        step(
            "measure_aim",
            reads="trials observers",
            writes="noise aim aim_by_distance observer_fits hits_by_block learning",
        ),
        step(
            "explain_hits",
            reads="trials aim noise observer_fits learning",
            writes="noise_by_distance pooled_noise_by_distance aim_noise bias hit_predictions "
            "inefficiency pointing_summary",
        ),
    ],
}


def tables_of(steps: list[Step]) -> list[str]:
    return [table for step in steps for table in step.writes]
