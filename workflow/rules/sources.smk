# Outside files. config/sources.yaml declares them, and `sources[name]` is where one lies. A local copy needs no rule.


rule download:
    """A link to a checked file in the download cache, or one member of that file."""
    output:
        file=WORK / "sources/{source}.{suffix}",
    log:
        LOGS / "download/{source}.{suffix}.log",
    benchmark:
        BENCHMARKS / "download/{source}.{suffix}.tsv"
    wildcard_constraints:
        source=one_of(MADE_BY[Download]),
    priority: 4
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
        connections=1,
    params:
        remote=lambda wildcards: as_param(sources.origin(wildcards.source).remote),
        pick=lambda wildcards: as_param(sources.origin(wildcards.source).pick),
        version=version_of("download"),
    script:
        "../scripts/download.py"


rule unpack:
    """One member of a local archive."""
    input:
        archive=lambda wildcards: sources.origin(wildcards.source).archive,
    output:
        file=WORK / "sources/{source}.{suffix}",
    log:
        LOGS / "unpack/{source}.{suffix}.log",
    benchmark:
        BENCHMARKS / "unpack/{source}.{suffix}.tsv"
    wildcard_constraints:
        source=one_of(MADE_BY[Member]),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=4),
        runtime=machine.minutes(),
    params:
        pick=lambda wildcards: as_param(sources.origin(wildcards.source).pick),
        version=version_of("unpack"),
    script:
        "../scripts/unpack.py"


rule bundle:
    """Several sources as one zip."""
    input:
        files=lambda wildcards: sources.files(sources.origin(wildcards.source).files.values()),
    output:
        file=WORK / "sources/{source}.{suffix}",
    log:
        LOGS / "bundle/{source}.{suffix}.log",
    benchmark:
        BENCHMARKS / "bundle/{source}.{suffix}.tsv"
    wildcard_constraints:
        source=one_of(MADE_BY[Bundle]),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        files_names=lambda wildcards: list(sources.origin(wildcards.source).files),
        version=version_of("bundle"),
    script:
        "../scripts/bundle.py"


rule interleave:
    """Small corpora, mixed so that any first part has its share of each."""
    input:
        corpora=lambda wildcards: sources.files(sources.origin(wildcards.source).corpora),
    output:
        file=WORK / "sources/{source}.{suffix}",
    log:
        LOGS / "interleave/{source}.{suffix}.log",
    benchmark:
        BENCHMARKS / "interleave/{source}.{suffix}.tsv"
    wildcard_constraints:
        source=one_of(MADE_BY[Mix]),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=6),
        runtime=machine.minutes(),
    params:
        version=version_of("interleave"),
    script:
        "../scripts/interleave.py"


checkpoint list_dump:
    """The date of a Wikipedia dump, and the address and checksum of each of its parts."""
    output:
        listing=RESULTS / "dumps/{dump}.json",
    log:
        LOGS / "list_dump/{dump}.log",
    benchmark:
        BENCHMARKS / "list_dump/{dump}.tsv"
    priority: 4
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        dump=lambda wildcards: as_param(DUMPS[wildcards.dump]),
        version=version_of("list_dump"),
    script:
        "../scripts/list_dump.py"


rule download_dump:
    """One part of a dump. Wikimedia allows three `connections`, which is all that the workflow has."""
    input:
        ancient(rules.list_dump.output.listing),
    output:
        file=WORK / "dumps/{dump}/{file}",
    log:
        LOGS / "download_dump/{dump}/{file}.log",
    benchmark:
        BENCHMARKS / "download_dump/{dump}/{file}.tsv"
    wildcard_constraints:
        file=r"[^/]+",
    priority: 4
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
        connections=1,
    params:
        remote=lambda wildcards: as_param(dump_part_remote(wildcards)),
        version=version_of("download_dump"),
    script:
        "../scripts/download.py"
