# What a model was made from, as text to read. These are made only on request.


rule inspect_vocabulary:
    """Each of a model's tokens, with its kind, its count and the score that ranked it."""
    input:
        vectors=lambda wildcards: vectors_of(wildcards.model),
    output:
        table=RESULTS / "inspect/{model}/vocabulary.tsv",
    log:
        LOGS / "inspect_vocabulary/{model}.log",
    benchmark:
        BENCHMARKS / "inspect_vocabulary/{model}.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(),
    params:
        version=version_of("inspect_vocabulary"),
    script:
        "../scripts/inspect_vocabulary.py"


rule inspect_grams:
    """Every candidate for a phrase, with its count, its score and whether it was kept."""
    input:
        stream=lambda wildcards: work_of(run_at(wildcards), rules.gather_stream.output.stream),
        counts=lambda wildcards: gram_counts_of(run_at(wildcards)),
        grams=lambda wildcards: lattice_of(run_at(wildcards)),
    output:
        table=RESULTS / "inspect/{model}/grams.tsv",
    log:
        LOGS / "inspect_grams/{model}.log",
    benchmark:
        BENCHMARKS / "inspect_grams/{model}.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=1000, per_byte=0.1),
        runtime=machine.minutes(),
    params:
        phrasing=lambda wildcards: as_param(run_at(wildcards).model.part(Phrasing)),
        version=version_of("inspect_grams"),
    script:
        "../scripts/inspect_grams.py"


rule inspect_tokenized:
    """The text in the model's tokens, one unit a line."""
    input:
        signals=lambda wildcards: signals_of(run_at(wildcards)),
    output:
        text=RESULTS / "inspect/{model}/tokenized.txt",
    log:
        LOGS / "inspect_tokenized/{model}.log",
    benchmark:
        BENCHMARKS / "inspect_tokenized/{model}.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        version=version_of("inspect_tokenized"),
    script:
        "../scripts/inspect_tokenized.py"


rule inspect_cooccurrence:
    """The largest of the counts that a GloVe model is fitted to."""
    input:
        signals=lambda wildcards: signals_of(run_at(wildcards)),
        bands=lambda wildcards: bands_of(run_at(wildcards)),
    output:
        table=RESULTS / "inspect/{model}/cooccurrence.tsv",
    log:
        LOGS / "inspect_cooccurrence/{model}.log",
    benchmark:
        BENCHMARKS / "inspect_cooccurrence/{model}.tsv"
    wildcard_constraints:
        model=labels("model", lambda run: run.on_counts),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0.2),
        runtime=machine.minutes(),
    params:
        cells=100_000,
        version=version_of("inspect_cooccurrence"),
    script:
        "../scripts/inspect_cooccurrence.py"
