include: "workflow/Snakefile"


rule all:
    """The study's tables, figures, vectors and report."""
    input:
        rules.vectors.input,
        plan.artefact_files(plan.wanted_artefacts),
        rules.publish_report.output,
