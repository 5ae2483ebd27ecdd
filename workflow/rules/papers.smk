"""Each paper across its datasets: its claims, its own figures and its report."""


rule papers:
    input: lambda _: [path.as_posix() for path in graph.paper_reports()]


rule explain_theory:
    input: reads("explain_theory")
    output: writes("explain_theory")
    log: log_of("explain_theory")
    resources: **needs("explain_theory")
    shell: RUN


rule recover_strategies:
    input: reads("recover_strategies")
    output: writes("recover_strategies")
    log: log_of("recover_strategies")
    resources: **needs("recover_strategies")
    shell: RUN


rule pool_groups:
    input: reads("pool_groups")
    output: writes("pool_groups")
    log: log_of("pool_groups")
    resources: **needs("pool_groups")
    shell: RUN


rule recover_models:
    input: reads("recover_models")
    output: writes("recover_models")
    log: log_of("recover_models")
    resources: **needs("recover_models")
    shell: RUN


rule claims_of_yudice:
    input: reads("claims_of_yudice")
    output: writes("claims_of_yudice")
    log: log_of("claims_of_yudice")
    resources: **needs("claims_of_yudice")
    shell: RUN


rule claims_of_tassinari:
    input: reads("claims_of_tassinari")
    output: writes("claims_of_tassinari")
    log: log_of("claims_of_tassinari")
    resources: **needs("claims_of_tassinari")
    shell: RUN


rule claims_of_kang:
    input: reads("claims_of_kang")
    output: writes("claims_of_kang")
    log: log_of("claims_of_kang")
    resources: **needs("claims_of_kang")
    shell: RUN


rule draw_paper:
    input: reads("draw_paper")
    output: shown(writes("draw_paper"), "{paper}")
    log: log_of("draw_paper")
    resources: **needs("draw_paper")
    threads: share_of_cores
    shell: RUN


rule render_paper:
    input: reads("render_paper")
    output: shown(writes("render_paper"), "Papers")
    log: log_of("render_paper")
    resources: **needs("render_paper")
    shell: RUN
