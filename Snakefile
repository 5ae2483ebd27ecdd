"""bayesnav: from raw trials to tables, figures and reports. Describe your study in config.yaml."""


include: "workflow/rules/common.smk"


for rules_file in sorted(Path(workflow.snakefile).parent.glob("workflow/rules/*.smk")):
    if rules_file.name != "common.smk":

        include: rules_file


rule all:
    default_target: True
    input:
        everything,
