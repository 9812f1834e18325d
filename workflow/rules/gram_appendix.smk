# The gram paper's appendices, and two tables that go beyond them.


rule score_ratio:
    """Analogies from co-occurrence counts alone."""
    input:
        signals=lambda wildcards: signals_of(run_at(wildcards)),
        bands=lambda wildcards: bands_of(run_at(wildcards)),
        questions=sources.files(TESTS["appendix"].questions),
    output:
        scores=WORK / "scores/ratio/{model}.csv",
    log:
        LOGS / "score_ratio/{model}.log",
    benchmark:
        BENCHMARKS / "score_ratio/{model}.tsv"
    priority: 3
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=800, per_byte=0.1),
        runtime=machine.minutes(minutes_per_gb=2),
        counts_in_use=1,
    params:
        questions_names=sources.present(TESTS["appendix"].questions),
        normalize=lambda wildcards: run_at(wildcards).model.normalization,
        version=version_of("score_ratio"),
    script:
        "../scripts/score_ratio.py"


rule table_combined:
    """Table 4: analogies by RATIO, by a GloVe of the same counts, and by the combined models."""
    input:
        ratio=rules.score_ratio.output.scores.format(model=appendix.glove),
        scores=scores_of(appendix.rows, "appendix"),
    output:
        **table("gram-4-combined"),
    log:
        LOGS / "table_combined.log",
    benchmark:
        BENCHMARKS / "table_combined.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        rows=list(appendix.rows.values()),
        published=published("gram")["combined"],
        notes=lambda wildcards: appendix.combined_notes(),
        version=version_of("table_combined"),
    script:
        "../scripts/table_combined.py"


rule table_neighbors:
    """Table 5: the nearest words, phrases and synsets."""
    input:
        vectors=vectors_of(appendix.largest),
        wordnet=lambda wildcards: sources["wordnet"],
    output:
        **table("gram-5-neighbors"),
    log:
        LOGS / "table_neighbors.log",
    benchmark:
        BENCHMARKS / "table_neighbors.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        terms=appendix.settings.neighbors,
        published=published("gram")["neighbors"],
        notes=lambda wildcards: appendix.neighbors_notes(),
        version=version_of("table_neighbors"),
    script:
        "../scripts/table_neighbors.py"


rule figure_signals:
    """Figure 3: the grams, tags and synsets of one sentence."""
    input:
        wordnet=lambda wildcards: sources["wordnet"],
        tagger=lambda wildcards: sources["tagger"],
    output:
        **figure("gram-3-signals"),
    log:
        LOGS / "figure_signals.log",
    benchmark:
        BENCHMARKS / "figure_signals.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=600),
        runtime=machine.minutes(),
    params:
        sentence=lambda wildcards: appendix.settings.sentence,
        focus=lambda wildcards: appendix.settings.focus,
        disambiguator=appendix.settings.disambiguator,
        notes=lambda wildcards: appendix.signals_notes(),
        version=version_of("figure_signals"),
    script:
        "../scripts/figure_signals.py"


rule score_disambiguation:
    """F1 of both disambiguators, and of always taking the first sense."""
    input:
        wordnet=lambda wildcards: sources["wordnet"],
        instances=lambda wildcards: sources["wsd"],
    output:
        scores=WORK / "scores/senses.csv",
    log:
        LOGS / "score_disambiguation.log",
    benchmark:
        BENCHMARKS / "score_disambiguation.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=600),
        runtime=machine.minutes(),
    params:
        version=version_of("score_disambiguation"),
    script:
        "../scripts/score_disambiguation.py"


rule table_senses:
    """Those scores, if the study can reach the benchmark."""
    input:
        scores=rules.score_disambiguation.output.scores if sources.present(["wsd"]) else [],
    output:
        **table("senses"),
    log:
        LOGS / "table_senses.log",
    benchmark:
        BENCHMARKS / "table_senses.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        notes=lambda wildcards: data_notes(study.sources, ["wsd", "wordnet"]),
        version=version_of("table_senses"),
    script:
        "../scripts/table_senses.py"


rule table_quoted:
    """Counts and an example from the running text of both papers, beside ours."""
    input:
        gram=vectors_of(gram.largest),
        stream=work_of(study.runs[appendix.largest], rules.gather_stream.output.stream),
        annotations=lambda wildcards: shards_of(study.runs[appendix.largest], rules.annotate.output.annotation),
        combined=vectors_of(appendix.largest),
        salience=vectors_of(salience_experiments.BASELINE_MODEL),
    output:
        **table("quoted-figures"),
    log:
        LOGS / "table_quoted.log",
    benchmark:
        BENCHMARKS / "table_quoted.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=700, per_byte=0.3),
        runtime=machine.minutes(),
    params:
        published=published("gram")["quoted"] | published("salience")["quoted"],
        notes=lambda wildcards: study.quoted_notes(),
        version=version_of("table_quoted"),
    script:
        "../scripts/table_quoted.py"
