# Words, phrases, tags and senses in one stream, for the combined models of the gram paper's appendix.


rule commonest_grams:
    """A lattice of the commonest words and phrases."""
    input:
        stream=rules.gather_stream.output.stream,
        counts=lambda wildcards: gram_counts_of(run_at(wildcards)),
    output:
        grams=directory(GRAMS / "lattice"),
    log:
        LOGS / "commonest_grams/{corpus}/{text}/{phrasing}.log",
    benchmark:
        BENCHMARKS / "commonest_grams/{corpus}/{text}/{phrasing}.tsv"
    wildcard_constraints:
        phrasing=labels("phrasing", lambda run: run.features),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=5)
    resources:
        mem_mb=machine.memory(base_mb=1000, per_byte=0.1),
        runtime=machine.minutes(minutes_per_gb=5),
    params:
        longest=lambda wildcards: run_at(wildcards).model.phrase_length,
        total=lambda wildcards: run_at(wildcards).features.total,
        words=lambda wildcards: run_at(wildcards).features.words,
        phrases=lambda wildcards: run_at(wildcards).features.phrases,
        version=version_of("commonest_grams"),
    script:
        "../scripts/commonest_grams.py"


rule annotate:
    """Each word's part of speech and WordNet sense, for one shard of the text."""
    input:
        stream=rules.gather_stream.output.stream,
        tagger=lambda wildcards: sources["tagger"],
        wordnet=lambda wildcards: sources["wordnet"],
    output:
        annotation=directory(TEXT / "senses-{disambiguator}/{shard}-of-{shards}"),
    log:
        LOGS / "annotate/{corpus}/{text}/{disambiguator}/{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS / "annotate/{corpus}/{text}/{disambiguator}/{shard}-of-{shards}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads()
    resources:
        mem_mb=machine.memory(base_mb=1000, per_byte=0.5),
        runtime=machine.minutes(),
    params:
        disambiguator="{disambiguator}",
        shard=lambda wildcards: int(wildcards.shard),
        shards=lambda wildcards: int(wildcards.shards),
        version=version_of("annotate"),
    script:
        "../scripts/annotate.py"


rule combine_signals:
    """Every gram, tag and common synset, each with its place in the text and its weight."""
    input:
        grams=rules.commonest_grams.output.grams,
        annotations=lambda wildcards: shards_of(run_at(wildcards), rules.annotate.output.annotation),
    output:
        signals=temp(directory(SIGNALS / "stream")),
    log:
        LOGS / "combine_signals/{corpus}/{text}/{phrasing}/{signals}.log",
    benchmark:
        BENCHMARKS / "combine_signals/{corpus}/{text}/{phrasing}/{signals}.tsv"
    wildcard_constraints:
        signals=labels("signals", lambda run: run.features),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads()
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        synsets=lambda wildcards: run_at(wildcards).features.synsets,
        version=version_of("combine_signals"),
    script:
        "../scripts/combine_signals.py"
