# Related words, from dictionaries and from lists in text, as the salience paper trains on them.


rule read_dictionary:
    """A dictionary's definitions and synonyms. Its entry in config/sources.yaml names the function that reads it."""
    input:
        dictionary=lambda wildcards: sources[wildcards.dictionary],
    output:
        entries=WORK / "knowledge/{dictionary}/entries.parquet",
    log:
        LOGS / "read_dictionary/{dictionary}.log",
    benchmark:
        BENCHMARKS / "read_dictionary/{dictionary}.tsv"
    wildcard_constraints:
        dictionary=one_of(portions.dictionaries()),
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        reader=lambda wildcards: portions.dictionaries()[wildcards.dictionary],
        version=version_of(
            "read_dictionary", *(reader.partition(":")[0] for reader in portions.dictionaries().values())
        ),
    script:
        "../scripts/read_dictionary.py"


rule extract_lists:
    """Lists such as "dogs, cats and horses" in one part of a corpus."""
    input:
        files=part_inputs,
        tagger=lambda wildcards: sources["tagger"],
    output:
        lists=temp(WORK / "knowledge/{lists}/parts/{part}.parquet"),
    log:
        LOGS / "extract_lists/{lists}/{part}.log",
    benchmark:
        BENCHMARKS / "extract_lists/{lists}/{part}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=30)
    resources:
        mem_mb=machine.memory(base_mb=800, per_byte=0),
        runtime=machine.minutes(minutes_per_gb=30),
    params:
        files=other_part_files,
        reading=lambda wildcards: as_param(part_at(wildcards).reading),
        max_tokens=lambda wildcards: run_at(wildcards).max_tokens,
        version=version_of("extract_lists", files=part_files),
    script:
        "../scripts/extract_lists.py"


rule extract_tagged_lists:
    """The lists of all of UKWaC, by its own tags. They replace the corpus's if the study has a copy."""
    input:
        corpus=lambda wildcards: sources["ukwac"],
    output:
        lists=temp(WORK / "knowledge/lists-ukwac/tagged.parquet"),
    log:
        LOGS / "extract_tagged_lists.log",
    benchmark:
        BENCHMARKS / "extract_tagged_lists.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads()
    resources:
        mem_mb=machine.memory(base_mb=800, per_byte=0),
        runtime=machine.minutes(),
    params:
        encoding=ukwac_encoding(),
        version=version_of("extract_tagged_lists"),
    script:
        "../scripts/extract_tagged_lists.py"


rule gather_lists:
    """The lists of all parts, as far as `max_tokens`."""
    input:
        parts=list_parts,
    output:
        entries=WORK / "knowledge/{lists}/entries.parquet",
    log:
        LOGS / "gather_lists/{lists}.log",
    benchmark:
        BENCHMARKS / "gather_lists/{lists}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        corpus=lambda wildcards: run_at(wildcards).lists_corpus,
        max_tokens=lambda wildcards: None if run_at(wildcards).lists_from_ukwac else run_at(wildcards).max_tokens,
        version=version_of("gather_lists"),
    script:
        "../scripts/gather_lists.py"


rule number_terms:
    """The entries of a dictionary or of lists, split into words as a model's text is."""
    input:
        entries=WORK / "knowledge/{knowledge}/entries.parquet",
    output:
        terms=WORK / "knowledge/{knowledge}/{normalization}.terms",
    log:
        LOGS / "number_terms/{knowledge}/{normalization}.log",
    benchmark:
        BENCHMARKS / "number_terms/{knowledge}/{normalization}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=600, per_byte=0),
        runtime=machine.minutes(),
    params:
        normalize="{normalization}",
        version=version_of("number_terms"),
    script:
        "../scripts/number_terms.py"
