# Models with `init`. Training starts from those vectors, and what it learns is merged back into them.


rule read_start:
    """Another tool's vectors in our format."""
    input:
        vectors=outside_start,
    output:
        vectors=MODEL / "start.safetensors",
    log:
        LOGS / "read_start/{model}.log",
    benchmark:
        BENCHMARKS / "read_start/{model}.tsv"
    wildcard_constraints:
        model=labels("model", lambda run: run.model.init),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=2),
        runtime=machine.minutes(),
    params:
        member=lambda wildcards: starts.file_and_member(run_at(wildcards).model.init)[1],
        dim=lambda wildcards: starts.dim_asked(run_at(wildcards).model),
        version=version_of("read_start"),
    script:
        "../scripts/read_start.py"


rule merge_with_start:
    """The start's tokens, of which those in the new text move as far as `drift` lets them, and the new tokens."""
    input:
        trained=lambda wildcards: trained_vectors_of(wildcards.model),
        start=lambda wildcards: start_of(run_at(wildcards)),
    output:
        vectors=MODEL / "merged.safetensors",
    log:
        LOGS / "merge_with_start/{model}.log",
    benchmark:
        BENCHMARKS / "merge_with_start/{model}.tsv"
    wildcard_constraints:
        model=labels("model", lambda run: run.model.init),
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=6),
        runtime=machine.minutes(),
    params:
        name=lambda wildcards: starts.recorded_name(run_at(wildcards).model.init),
        drift=lambda wildcards: run_at(wildcards).model.drift,
        version=version_of("merge_with_start"),
    script:
        "../scripts/merge_with_start.py"
