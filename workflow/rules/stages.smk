# One rule for each stage that the files before this one declare.

for declared in wiring.stages():

    rule:
        name:
            declared.rule
        input:
            wiring.inputs,
        output:
            directory(plan.store.stage_folder(declared.name) / "{key}"),
        log:
            plan.logs.stage_folder(declared.name) / "{key}.log",
        benchmark:
            plan.benchmarks.stage_folder(declared.name) / "{key}.tsv"
        wildcard_constraints:
            key="[0-9a-f]+",
        priority: declared.priority
        localrule: declared.login_node
        conda:
            "../../environment.yml"
        threads: wiring.threads
        resources:
            mem_mb=wiring.mem_mb,
            runtime=wiring.runtime,
        params:
            call=wiring.call,
        message:
            "{rule} {wildcards.key} (threads: {threads}, memory: {resources.mem_mb} MB)"
        script:
            "../scripts/run_stage.py"
