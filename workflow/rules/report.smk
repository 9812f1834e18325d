rule report:
    """The tables, figures and models on one page, with what they cost and what they rest on."""
    input:
        files_of(study.tables + study.figures),
        tables=[RESULTS / f"tables/{name}.csv" for name in study.tables],
        figures=[RESULTS / f"figures/{name}.csv" for name in study.figures],
        models=[vectors_of(name) for name in study.wanted_models],
        template=TEMPLATE,
    output:
        page=report(RESULTS / "report.html", category="Report"),
    log:
        LOGS / "report.log",
    benchmark:
        BENCHMARKS / "report.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0.3),
        runtime=machine.minutes(),
    params:
        tables_names=study.tables,
        figures_names=study.figures,
        models_names=study.wanted_models,
        study=lambda wildcards: study.about(),
        benchmarks=lambda wildcards, input: benchmark_files(),  # taking `input` keeps new timings from rerunning it
        version=version_of("report"),
    script:
        "../scripts/report.py"
