# Scoring any model, and the tables of the study's own models. A test set that the study cannot reach is left out.


rule score_model:
    """One model's similarity and analogy scores, on one of the groups of sets in `TESTS`."""
    input:
        vectors=lambda wildcards: vectors_of(wildcards.model),
        sets=lambda wildcards: sources.files(TESTS[wildcards.tests].sets),
        questions=lambda wildcards: sources.files(TESTS[wildcards.tests].questions),
        phrases=lambda wildcards: sources.files(TESTS[wildcards.tests].phrases),
        linked=linked_pairs,
    output:
        scores=WORK / "scores/{tests}/{model}.json",
    log:
        LOGS / "score_model/{tests}/{model}.log",
    benchmark:
        BENCHMARKS / "score_model/{tests}/{model}.tsv"
    wildcard_constraints:
        tests=one_of(TESTS),
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=5)
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(minutes_per_gb=5),
    params:
        sets_names=lambda wildcards: sources.present(TESTS[wildcards.tests].sets),
        questions_names=lambda wildcards: sources.present(TESTS[wildcards.tests].questions),
        phrases_names=lambda wildcards: sources.present(TESTS[wildcards.tests].phrases),
        restrict=lambda wildcards: TESTS[wildcards.tests].restrict,
        version=version_of("score_model"),
    script:
        "../scripts/score_model.py"


rule table_scores:
    """The study's own models side by side, each averaged over the seeds."""
    input:
        scores=scores_of((run.name for runs in study.seeded.values() for run in runs), "standard"),
    output:
        **table("scores"),
    log:
        LOGS / "table_scores.log",
    benchmark:
        BENCHMARKS / "table_scores.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        scores_names=[name for name, runs in study.seeded.items() for run in runs],
        titles=set_titles(study.sources),
        notes=lambda wildcards: study.scores_notes(),
        version=version_of("table_scores"),
    script:
        "../scripts/table_scores.py"


rule score_unknown_words:
    """Similarity of rare words, with and without vectors guessed from WordNet."""
    input:
        vectors=lambda wildcards: vectors_of(wildcards.model),
        data=sources.files(appendix_experiments.GUESSING),
    output:
        scores=WORK / "scores/unknown-words/{model}.csv",
    log:
        LOGS / "score_unknown_words/{model}.log",
    benchmark:
        BENCHMARKS / "score_unknown_words/{model}.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        data_names=list(appendix_experiments.GUESSING),
        version=version_of("score_unknown_words"),
    script:
        "../scripts/score_unknown_words.py"


rule table_unknown_words:
    """Those scores for the study's own models, Gram and Combined."""
    input:
        scores=expand(rules.score_unknown_words.output.scores, model=study.guessing.values()),
    output:
        **table("unknown-words"),
    log:
        LOGS / "table_unknown_words.log",
    benchmark:
        BENCHMARKS / "table_unknown_words.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        scores_names=list(study.guessing),
        title="Vectors for unknown words",
        notes=lambda wildcards: study.guessing_notes(),
        version=version_of("table_unknown_words"),
    script:
        "../scripts/table_unknown_words.py"
