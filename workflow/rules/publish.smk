# Final files, copied from the steps that made them.

from gramvec.provenance import code_digest
from gramvec.study.plan import FIGURE_SUFFIXES, TABLE_SUFFIXES
from gramvec.workflow.wiring import one_of


wildcard_constraints:
    table=one_of(plan.tables),
    figure=one_of(plan.figures),
    model=one_of(plan.models),
    format="bin|vec|txt",


rule publish_report:
    input:
        wiring.made,
    output:
        report(plan.folder / "report.html", category="Report"),
    log:
        plan.logs.root / "publish/report.log",
    benchmark:
        plan.benchmarks.root / "publish/report.tsv"
    localrule: True
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=50,
        runtime=10,
    params:
        made=wiring.made_file,
    message:
        "{output}"
    script:
        "../scripts/publish.py"


use rule publish_report as publish_table with:
    output:
        [report(plan.folder / f"tables/{{table}}{suffix}", category="Tables") for suffix in TABLE_SUFFIXES],
    log:
        plan.logs.root / "publish/{table}.log",
    benchmark:
        plan.benchmarks.root / "publish/{table}.tsv"


use rule publish_report as publish_figure with:
    output:
        [report(plan.folder / f"figures/{{figure}}{suffix}", category="Figures") for suffix in FIGURE_SUFFIXES],
    log:
        plan.logs.root / "publish/{figure}.log",
    benchmark:
        plan.benchmarks.root / "publish/{figure}.tsv"


use rule publish_report as publish_vectors with:
    output:
        plan.folder / "vectors/{model}.safetensors",
    log:
        plan.logs.root / "publish/{model}.safetensors.log",
    benchmark:
        plan.benchmarks.root / "publish/{model}.safetensors.tsv"


rule convert_vectors:
    input:
        rules.publish_vectors.output,
    output:
        plan.folder / "vectors/{model}.{format}",
    log:
        plan.logs.root / "publish/{model}.{format}.log",
    benchmark:
        plan.benchmarks.root / "publish/{model}.{format}.tsv"
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=lambda wildcards, input, attempt: (500 + input.size_mb) * attempt,
        runtime=lambda wildcards, input, attempt: (10 + input.size_mb // 200) * attempt,
    params:
        code=code_digest("gramvec.vectors.formats"),
    message:
        "{output}"
    script:
        "../scripts/convert.py"
