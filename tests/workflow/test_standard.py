"""What the Snakemake workflow catalogue expects, and what every rule has."""

import re
import runpy

import jsonschema
import pytest
import yaml

from gramvec.files import shipped


def test_the_schema_and_the_conda_environment_are_current():
    for path, content in runpy.run_path(str(shipped("workflow/generate.py")))["files"]().items():
        assert path.read_text(encoding="utf-8") == content, "repair it with: python workflow/generate.py"


def test_the_schema_takes_the_shipped_studies_and_refuses_a_misspelt_key():
    schema = yaml.safe_load(shipped("workflow/schemas/config.schema.yaml").read_bytes())
    check = jsonschema.Draft202012Validator(schema).validate
    for name in ("ablation", "config", "mine", "papers", "sample", "simplewiki"):
        check(study := yaml.safe_load(shipped(f"config/{name}.yaml").read_bytes()))
    with pytest.raises(jsonschema.ValidationError, match="dims"):
        check(study | {"models": {"mine": {"dims": 3}}})


def test_every_rule_is_explained_and_every_job_has_a_log_and_a_version():
    text = "\n\n\n".join(file.read_text(encoding="utf-8") for file in shipped("workflow/rules").glob("*.smk"))
    rules = dict(re.findall(r"^(?:rule|checkpoint) (\w+):\n((?:    .*\n)+)", text, re.MULTILINE))
    jobs = {name: body for name, body in rules.items() if "resources:" in body}
    assert len(jobs) > 40 and all(body.startswith('    """') for body in rules.values())
    assert [name for name, body in jobs.items() if f'"{name}"' not in body or "log:" not in body] == []


def test_a_script_and_its_stage_have_one_name():
    stages = {
        script.stem: found[1]
        for script in shipped("workflow/scripts").glob("*.py")
        if (found := re.search(r"^run_stage\(snakemake, (\w+)\)", script.read_text(encoding="utf-8"), re.MULTILINE))
    }
    assert len(stages) > 40 and {name: stage for name, stage in stages.items() if name != stage} == {}
