rule sources:
    """Download all that the study needs. It then runs offline."""
    input:
        downloads,


rule vectors:
    """The study's own models, and those of the papers that its tables and figures use."""
    input:
        expand(rules.publish_vectors.output.vectors, model=study.wanted_models),


rule gram_paper:
    """The gram paper's tables and figures."""
    input:
        files_of(artefacts.GRAM_PAPER),


rule salience_paper:
    """The salience paper's tables and figures."""
    input:
        files_of(artefacts.SALIENCE_PAPER),


rule inspect:
    """What each of the study's own models was made from, as text to read."""
    input:
        expand(rules.inspect_vocabulary.output.table, model=list(study.seeded)),
        expand(rules.inspect_grams.output.table, model=list(study.seeded)),
        expand(rules.inspect_tokenized.output.text, model=list(study.seeded)),
        expand(
            rules.inspect_cooccurrence.output.table,
            model=[name for name in study.seeded if study.runs[name].on_counts],
        ),


rule prune:
    """Delete the work, logs and timings of models and settings that the study no longer has. Final files stay."""
    log:
        LOGS / "prune.log",
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    params:
        unused=lambda wildcards: unused_files(),
    script:
        "../scripts/prune.py"
