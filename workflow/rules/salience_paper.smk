# The salience paper. Its models and the notes of its tables are in gramvec.papers.salience.


rule score_sweep:
    """Word similarity of every model in a sweep: of the pairs' learning `rates`, or of `dimensions`."""
    input:
        vectors=lambda wildcards: [vectors_of(name) for name in salience.sweeps[wildcards.sweep]],
        sets=lambda wildcards: sources.files(salience_experiments.SWEEP_SETS[wildcards.sweep]),
    output:
        scores=WORK / "scores/sweep-of-{sweep}.json",
    log:
        LOGS / "score_sweep/{sweep}.log",
    benchmark:
        BENCHMARKS / "score_sweep/{sweep}.tsv"
    wildcard_constraints:
        sweep=one_of(salience.sweeps),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0.5),
        runtime=machine.minutes(),
    params:
        sets_names=lambda wildcards: sources.present(salience_experiments.SWEEP_SETS[wildcards.sweep]),
        runs=lambda wildcards: list(salience.sweeps[wildcards.sweep].values()),
        version=version_of("score_sweep"),
    script:
        "../scripts/score_sweep.py"


rule table_lists:
    """Table I: examples and counts of lists, definitions and synonyms."""
    input:
        lists=work_of(study.runs[salience_experiments.LISTS_MODEL], rules.gather_lists.output.entries),
        dictionary=rules.read_dictionary.output.entries.format(dictionary="gcide"),
    output:
        **table("salience-1-lists"),
    log:
        LOGS / "table_lists.log",
    benchmark:
        BENCHMARKS / "table_lists.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        published=published("salience")["counts"],
        notes=lambda wildcards: salience.lists_notes(),
        version=version_of("table_lists"),
    script:
        "../scripts/table_lists.py"


rule table_salience:
    """Table II: WordSim-353 and MEN at the best rate."""
    input:
        scores=rules.score_sweep.output.scores.format(sweep="rates"),
    output:
        **table("salience-2-similarity"),
    log:
        LOGS / "table_salience.log",
    benchmark:
        BENCHMARKS / "table_salience.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        published=published("salience")["similarity"],
        notes=lambda wildcards: salience.similarity_notes(),
        version=version_of("table_salience"),
    script:
        "../scripts/table_salience.py"


rule figure_dimensions:
    """Figure 1: WordSim-353 by dimension."""
    input:
        scores=rules.score_sweep.output.scores.format(sweep="dimensions"),
    output:
        **figure("salience-1-dimension"),
    log:
        LOGS / "figure_dimensions.log",
    benchmark:
        BENCHMARKS / "figure_dimensions.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        name="ws-353-all",
        title="Salience paper, figure 1: WordSim-353 by dimension",
        notes=lambda wildcards: salience.dimension_notes(),
        version=version_of("figure_dimensions"),
    script:
        "../scripts/figure_dimensions.py"


rule figure_wordsim:
    """Figure 2: WordSim-353 by the pairs' learning rate."""
    input:
        scores=rules.score_sweep.output.scores.format(sweep="rates"),
    output:
        **figure("salience-2-wordsim"),
    log:
        LOGS / "figure_wordsim.log",
    benchmark:
        BENCHMARKS / "figure_wordsim.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        name="ws-353-all",
        title="Salience paper, figure 2: WordSim-353 by the pairs' learning rate",
        form="",
        notes=lambda wildcards: salience.wordsim_notes(),
        version=version_of("figure_wordsim"),
    script:
        "../scripts/figure_rates.py"


rule figure_men:
    """Figure 3: MEN by the pairs' learning rate."""
    input:
        scores=rules.score_sweep.output.scores.format(sweep="rates"),
    output:
        **figure("salience-3-men"),
    log:
        LOGS / "figure_men.log",
    benchmark:
        BENCHMARKS / "figure_men.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        name="men",
        title="Salience paper, figure 3: MEN by the pairs' learning rate",
        form=salience.men_form,
        notes=lambda wildcards: salience.men_notes(),
        version=version_of("figure_men"),
    script:
        "../scripts/figure_rates.py"
