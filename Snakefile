"""bayesnav: from raw trials to tables, figures and reports. Describe your study in config.yaml."""


include: "workflow/rules/common.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/rooms.smk"
include: "workflow/rules/papers.smk"
include: "workflow/rules/planning.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/checks.smk"


rule all:
    default_target: True
    input:
        everything,
