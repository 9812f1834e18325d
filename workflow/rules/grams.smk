# From the token stream to words and phrases. A gram is either.


rule count_grams:
    """How often each run of up to `longest` words occurs. A large corpus is counted in several shards."""
    input:
        stream=rules.gather_stream.output.stream,
    output:
        counts=TEXT / "counts/longest-{longest}/{shard}-of-{shards}.int64",
    log:
        LOGS / "count_grams/{corpus}/{text}/longest-{longest}/{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS / "count_grams/{corpus}/{text}/longest-{longest}/{shard}-of-{shards}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=5)
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(minutes_per_gb=5),
    params:
        longest=lambda wildcards: int(wildcards.longest),
        shard=lambda wildcards: int(wildcards.shard),
        shards=lambda wildcards: int(wildcards.shards),
        version=version_of("count_grams"),
    script:
        "../scripts/count_grams.py"


rule choose_grams:
    """The vocabulary, and the lattice: at each place in the text, the grams of the vocabulary that start there."""
    input:
        lambda wildcards: portions.files_named_in(portions.phrasing_of(run_at(wildcards).model)),
        stream=rules.gather_stream.output.stream,
        counts=lambda wildcards: gram_counts_of(run_at(wildcards)),
    output:
        grams=directory(GRAMS / "lattice"),
    log:
        LOGS / "choose_grams/{corpus}/{text}/{phrasing}.log",
    benchmark:
        BENCHMARKS / "choose_grams/{corpus}/{text}/{phrasing}.tsv"
    wildcard_constraints:
        phrasing=labels("phrasing", lambda run: not run.features),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=5)
    resources:
        mem_mb=machine.memory(base_mb=1000, per_byte=0.1),
        runtime=machine.minutes(minutes_per_gb=5),
    params:
        phrasing=lambda wildcards: as_param(portions.phrasing_of(run_at(wildcards).model)),
        version=version_of("choose_grams"),
    script:
        "../scripts/choose_grams.py"


rule tokenize:
    """One random way through the lattice, which GloVe counts. CBOW and skip-gram draw their own in each epoch."""
    input:
        grams=rules.choose_grams.output.grams,
    output:
        signals=directory(SIGNALS / "stream"),
    log:
        LOGS / "tokenize/{corpus}/{text}/{phrasing}/{signals}.log",
    benchmark:
        BENCHMARKS / "tokenize/{corpus}/{text}/{phrasing}/{signals}.tsv"
    wildcard_constraints:
        signals=labels("signals", lambda run: not run.features),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=2)
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(minutes_per_gb=2),
    params:
        seed=lambda wildcards: portions.tokenizing_seed(run_at(wildcards).model),
        version=version_of("tokenize"),
    script:
        "../scripts/tokenize.py"
