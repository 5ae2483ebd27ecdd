"""The analyses of cue combination."""


rule fit_single_cues:
    input: reads("fit_single_cues")
    output: writes("fit_single_cues")
    log: log_of("fit_single_cues")
    resources: **needs("fit_single_cues")
    priority: 1  # other jobs wait for it
    shell: RUN


rule predict_double_cue:
    input: reads("predict_double_cue")
    output: writes("predict_double_cue")
    log: log_of("predict_double_cue")
    resources: **needs("predict_double_cue")
    priority: 1  # other jobs wait for it
    shell: RUN


rule fit_weighted_loss:
    input: reads("fit_weighted_loss")
    output: writes("fit_weighted_loss")
    log: log_of("fit_weighted_loss")
    resources: **needs("fit_weighted_loss")
    priority: 1  # other jobs wait for it
    shell: RUN


rule predict_variability:
    input: reads("predict_variability")
    output: writes("predict_variability")
    log: log_of("predict_variability")
    resources: **needs("predict_variability")
    priority: 1  # other jobs wait for it
    shell: RUN


rule average_models:
    input: reads("average_models")
    output: writes("average_models")
    log: log_of("average_models")
    resources: **needs("average_models")
    shell: RUN


rule calibrate:
    input: reads("calibrate")
    output: writes("calibrate")
    log: log_of("calibrate")
    resources: **needs("calibrate")
    shell: RUN


rule check_design:
    input: reads("check_design")
    output: writes("check_design")
    log: log_of("check_design")
    resources: **needs("check_design")
    priority: 2  # the longest jobs start first
    shell: RUN


rule compare_conflicts:
    input: reads("compare_conflicts")
    output: writes("compare_conflicts")
    log: log_of("compare_conflicts")
    resources: **needs("compare_conflicts")
    threads: all_but_one_core
    shell: RUN


rule extend_fusion:
    input: reads("extend_fusion")
    output: writes("extend_fusion")
    log: log_of("extend_fusion")
    resources: **needs("extend_fusion")
    shell: RUN
