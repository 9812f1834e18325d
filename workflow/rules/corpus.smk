# From files to the token stream. A corpus is read in parts: a file of a dump, or about 32 MB of other files.


checkpoint await_corpus:
    """Used only when another rule makes a corpus, whose files cannot be divided into parts before they exist."""
    input:
        paths=lambda wildcards: study.corpora[wildcards.corpus].paths,
    output:
        made=touch(CORPUS / "made"),
    localrule: True


rule extract_dump:
    """The articles of one file of a dump, as far as the corpus's `max_tokens`, and how many words they have at least."""
    input:
        dump=dump_file,
    output:
        text=CORPUS / "extracted/{number}.txt",
        words=CORPUS / "extracted/{number}.words",
    log:
        LOGS / "extract_dump/{corpus}/{number}.log",
    benchmark:
        BENCHMARKS / "extract_dump/{corpus}/{number}.tsv"
    wildcard_constraints:
        number=r"\d+",
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=40)
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(minutes_per_gb=40),
    params:
        max_tokens=lambda wildcards: study.words_to_extract(wildcards.corpus),
        version=version_of("extract_dump"),
    script:
        "../scripts/extract_dump.py"


checkpoint count_words:
    """The words in a corpus's `first` files of dumps. Once they are enough, no more are downloaded or extracted."""
    input:
        counts=lambda wildcards: expand(
            rules.extract_dump.output.words, corpus=wildcards.corpus, number=range(int(wildcards.first))
        ),
    output:
        words=CORPUS / "extracted/first-{first}.sum",
    log:
        LOGS / "count_words/{corpus}/{first}.log",
    benchmark:
        BENCHMARKS / "count_words/{corpus}/{first}.tsv"
    priority: 4
    localrule: True
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        version=version_of("count_words"),
    script:
        "../scripts/count_words.py"


rule encode_part:
    """One part, split into pieces at its spaces and numbered."""
    input:
        files=part_inputs,
    output:
        part=temp(TEXT / "parts/{part}.bin"),
    log:
        LOGS / "encode_part/{corpus}/{text}/{part}.log",
    benchmark:
        BENCHMARKS / "encode_part/{corpus}/{text}/{part}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads()
    resources:
        mem_mb=machine.memory(per_byte=0.2),
        runtime=machine.minutes(),
    params:
        files=other_part_files,
        reading=lambda wildcards: as_param(part_at(wildcards).reading),
        normalize=lambda wildcards: run_at(wildcards).model.normalization,
        version=version_of("encode_part", files=part_files),
    script:
        "../scripts/encode_part.py"


rule gather_stream:
    """The token stream: all parts as ids of words, cut at `max_tokens`, with the words and their counts."""
    input:
        parts=lambda wildcards: expand(rules.encode_part.output.part, **wildcards, part=needed_parts(run_at(wildcards))),
    output:
        stream=directory(TEXT / "stream"),
    log:
        LOGS / "gather_stream/{corpus}/{text}.log",
    benchmark:
        BENCHMARKS / "gather_stream/{corpus}/{text}.tsv"
    priority: 4
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=2)
    resources:
        mem_mb=machine.memory(base_mb=700, per_byte=0.5),
        runtime=machine.minutes(minutes_per_gb=2),
    params:
        normalize=lambda wildcards: run_at(wildcards).model.normalization,
        max_tokens=lambda wildcards: run_at(wildcards).max_tokens,
        version=version_of("gather_stream"),
    script:
        "../scripts/gather_stream.py"
