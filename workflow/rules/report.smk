rule report:
    """One page: the models' ranking, the papers' claims, the explorer, the tables and figures, and their costs."""
    input:
        Path(package_files("gramvec.report")) / "web",
        files_of(study.tables + study.figures),
        rules.comparisons.input,
        tables=[RESULTS / f"tables/{name}.csv" for name in study.tables],
        figures=[RESULTS / f"figures/{name}.csv" for name in study.figures],
        comparisons=expand(rules.compare_groups.output.shifts, comparison=list(study.compared)),
        vectors=[vectors_of(name) for name in study.wanted_models],
        scores=scores_of(study.ranked, "standard"),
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
        comparisons_names=list(study.compared),
        vectors_names=study.wanted_models,
        scores_names=list(study.ranked.values()),
        study=lambda wildcards: study.about(),
        jobs=jobs_to_report,
        version=version_of("report"),
    script:
        "../scripts/report.py"
