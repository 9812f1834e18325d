# From tokens to vectors.
#
# Counts take most of a study's disk. One machine has as many `counts_in_use` as cores, and training goes before
# counting. So on two cores, one set of counts is used up and deleted before the next is made.


rule count_cooccurrence:
    """How often two tokens share a window. One band of rows is one job."""
    input:
        signals=rules.tokenize.output.signals,
    output:
        band=directory(SIGNALS / "window-{window}/{shard}-of-{shards}"),
    log:
        LOGS / "count_cooccurrence/{corpus}/{text}/{phrasing}/{signals}/window-{window}/{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS / "count_cooccurrence/{corpus}/{text}/{phrasing}/{signals}/window-{window}/{shard}-of-{shards}.tsv"
    priority: 2
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=3)
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(minutes_per_gb=3),
        counts_in_use=2,
    params:
        window=lambda wildcards: int(wildcards.window),
        band=lambda wildcards: int(wildcards.shard),
        bands=lambda wildcards: int(wildcards.shards),
        version=version_of("count_cooccurrence"),
    script:
        "../scripts/count_cooccurrence.py"


# The same for the papers' models. Their counts are deleted once those are trained.
use rule count_cooccurrence as count_paper_cooccurrence with:
    output:
        band=temp(directory(SIGNALS / "window-{window}/temporary-{shard}-of-{shards}")),
    log:
        LOGS / "count_paper_cooccurrence/{corpus}/{text}/{phrasing}/{signals}/window-{window}/{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS
        / "count_paper_cooccurrence/{corpus}/{text}/{phrasing}/{signals}/window-{window}/{shard}-of-{shards}.tsv"


rule train_glove:
    """GloVe vectors, fitted to the counts. A killed job goes on from its checkpoint."""
    input:
        signals=lambda wildcards: signals_of(run_at(wildcards)),
        bands=lambda wildcards: bands_of(run_at(wildcards)),
        start=lambda wildcards: start_of(run_at(wildcards)),
    output:
        vectors=MODEL / "trained.safetensors",
    log:
        LOGS / "train_glove/{model}.log",
    benchmark:
        BENCHMARKS / "train_glove/{model}.tsv"
    wildcard_constraints:
        model=labels("model", lambda run: run.model.method == "glove"),
    priority: 3
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=2, trains=True)
    resources:
        mem_mb=machine.memory(per_byte=0, trains=True),
        runtime=machine.minutes(minutes_per_gb=2, trains=True),
        counts_in_use=1,
    params:
        model=lambda wildcards: as_param(portions.training_of(run_at(wildcards).model)),
        version=version_of("train_glove"),
    script:
        "../scripts/train_glove.py"


rule train_word2vec:
    """CBOW or skip-gram, on the text and on any pairs of related words. A killed job goes on from its checkpoint."""
    input:
        grams=lambda wildcards: lattice_of(run_at(wildcards)),
        pairs=lambda wildcards: pairs_of(run_at(wildcards)),
        start=lambda wildcards: start_of(run_at(wildcards)),
    output:
        vectors=MODEL / "trained.safetensors",
        outputs=MODEL / "outputs.npy",  # the output vectors; empty unless refining needs them
    log:
        LOGS / "train_word2vec/{model}.log",
    benchmark:
        BENCHMARKS / "train_word2vec/{model}.tsv"
    wildcard_constraints:
        model=labels("model", lambda run: run.model.method in ("cbow", "skipgram")),
    priority: 1
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=30, trains=True)
    resources:
        mem_mb=machine.memory(base_mb=800, per_byte=0, trains=True),
        runtime=machine.minutes(minutes_per_gb=30, trains=True),
    params:
        model=lambda wildcards: as_param(portions.training_of(run_at(wildcards).model)),
        keep_outputs=lambda wildcards: bool(run_at(wildcards).model.output_mix),
        version=version_of("train_word2vec", "gramvec.settings.pairing"),
    script:
        "../scripts/train_word2vec.py"


rule refine_vectors:
    """What follows CBOW and skip-gram, such as whitening. Models that differ only in this share their training."""
    input:
        lambda wildcards: rules.train_word2vec.output.outputs.format(model=study.trainer_of(wildcards.model).name),
        trained=lambda wildcards: rules.train_word2vec.output.vectors.format(
            model=study.trainer_of(wildcards.model).name
        ),
        grams=lambda wildcards: lattice_of(run_at(wildcards)),
        pairs=lambda wildcards: pairs_of(run_at(wildcards)),
    output:
        vectors=MODEL / "refined.safetensors",
    log:
        LOGS / "refine_vectors/{model}.log",
    benchmark:
        BENCHMARKS / "refine_vectors/{model}.tsv"
    priority: 1
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=1, trains=True)
    resources:
        mem_mb=machine.memory(per_byte=0, trains=True),
        runtime=machine.minutes(minutes_per_gb=1, trains=True),
    params:
        model=lambda wildcards: as_param(run_at(wildcards).model),
        version=version_of("refine_vectors"),
    script:
        "../scripts/refine_vectors.py"


rule publish_vectors:
    """A model's final file. It is a copy, so that nothing done to it touches the work behind the tables."""
    input:
        vectors=lambda wildcards: vectors_of(wildcards.model),
    output:
        vectors=RESULTS / "vectors/{model}.safetensors",
    log:
        LOGS / "publish_vectors/{model}.log",
    benchmark:
        BENCHMARKS / "publish_vectors/{model}.tsv"
    wildcard_constraints:
        model=labels("model"),
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=300, per_byte=0),
        runtime=machine.minutes(),
    params:
        version=version_of("publish_vectors"),
    script:
        "../scripts/publish_vectors.py"


rule convert_vectors:
    """A model in word2vec's or GloVe's format, on request."""
    input:
        vectors=rules.publish_vectors.output.vectors,
    output:
        vectors=RESULTS / "vectors/{model}.{format}",
    log:
        LOGS / "convert_vectors/{model}.{format}.log",
    benchmark:
        BENCHMARKS / "convert_vectors/{model}.{format}.tsv"
    wildcard_constraints:
        format="bin|vec|txt",
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(),
    params:
        version=version_of("convert_vectors"),
    script:
        "../scripts/convert_vectors.py"
