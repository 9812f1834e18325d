# How groups of documents use each term, and how much of a model is owed to its seed.


rule collect_documents:
    """Each document's group, cluster and text."""
    input:
        files=lambda wildcards: [file for file, _ in files_with_readings(wildcards)],
    output:
        documents=directory(WORK / "comparisons/{comparison}/documents"),
    log:
        LOGS / "collect_documents/{comparison}.log",
    benchmark:
        BENCHMARKS / "collect_documents/{comparison}.tsv"
    priority: 5
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(),
    params:
        readings=lambda wildcards: [as_param(reading) for _, reading in files_with_readings(wildcards)],
        normalize=lambda wildcards: compared(wildcards).model.normalization,
        grouping=lambda wildcards: as_param(study.settings.comparisons[wildcards.comparison].part(Grouping)),
        version=version_of("collect_documents"),
    script:
        "../scripts/collect_documents.py"


rule compare_groups:
    """Each term's shift, each group's vectors, and the state that answers later questions."""
    input:
        documents=rules.collect_documents.output.documents,
        stream=lambda wildcards: work_of(compared(wildcards), rules.gather_stream.output.stream),
        grams=lambda wildcards: lattice_of(compared(wildcards)),
        vectors=lambda wildcards: vectors_of(compared(wildcards).name),
    output:
        shifts=RESULTS / "comparisons/{comparison}/shifts.csv",
        vectors=directory(RESULTS / "comparisons/{comparison}/vectors"),
        state=directory(RESULTS / "comparisons/{comparison}/state"),
    log:
        LOGS / "compare_groups/{comparison}.log",
    benchmark:
        BENCHMARKS / "compare_groups/{comparison}.tsv"
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=10)
    resources:
        mem_mb=machine.memory(base_mb=700, per_byte=2),
        runtime=machine.minutes(minutes_per_gb=10),
    params:
        version=version_of("compare_groups"),
    script:
        "../scripts/compare_groups.py"


rule report_comparison:
    """The terms that shift, each with its neighbours and passages, on one page."""
    input:
        Path(package_files("gramvec.report")) / "web",
        rules.compare_groups.output.vectors,
        state=rules.compare_groups.output.state,
    output:
        page=report(RESULTS / "comparisons/{comparison}/report.html", category="Comparisons"),
    log:
        LOGS / "report_comparison/{comparison}.log",
    benchmark:
        BENCHMARKS / "report_comparison/{comparison}.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(base_mb=700, per_byte=1),
        runtime=machine.minutes(),
    params:
        version=version_of("report_comparison"),
    script:
        "../scripts/report_comparison.py"


use rule publish_vectors as publish_seed with:
    input:
        vectors=lambda wildcards: vectors_of(study.seed_of(wildcards.model, int(wildcards.seed)).name),
    output:
        vectors=RESULTS / "seeds/{model}/seed-{seed}.safetensors",
    log:
        LOGS / "publish_seed/{model}/{seed}.log",
    benchmark:
        BENCHMARKS / "publish_seed/{model}/{seed}.tsv"
    wildcard_constraints:
        model=one_of(study.seeded),
        seed=r"\d+",
    params:
        version=version_of("publish_seed"),


rule measure_stability:
    """How far each term's neighbours stay the same from one of a model's seeds to the next. Made on request."""
    input:
        seeds=lambda wildcards: [vectors_of(run.name) for run in study.seeded[wildcards.model]],
    output:
        table=RESULTS / "seeds/{model}/stability.csv",
    log:
        LOGS / "measure_stability/{model}.log",
    benchmark:
        BENCHMARKS / "measure_stability/{model}.tsv"
    wildcard_constraints:
        model=one_of(study.seeded),
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads(minutes_per_gb=10)
    resources:
        mem_mb=machine.memory(per_byte=1),
        runtime=machine.minutes(minutes_per_gb=10),
    params:
        version=version_of("measure_stability"),
    script:
        "../scripts/measure_stability.py"


rule comparisons:
    """The study's comparisons, each with its report."""
    input:
        expand(rules.report_comparison.output.page, comparison=list(study.compared)),


rule seeds:
    """Each seed's vectors of the study's own models, and the stability of their neighbours."""
    input:
        [
            rules.publish_seed.output.vectors.format(model=name, seed=run.model.seed)
            for name, runs in study.seeded.items()
            for run in runs
        ],
        expand(rules.measure_stability.output.table, model=[name for name, runs in study.seeded.items() if runs[1:]]),
