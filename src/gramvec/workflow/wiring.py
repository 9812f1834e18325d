"""The answers that rules need about a plan's steps: inputs, settings and resources."""

import atexit
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError
from gramvec.files import remove
from gramvec.job import available_memory
from gramvec.pipeline.step import Step
from gramvec.study.plan import Plan
from gramvec.study.settings import StudySettings
from gramvec.study.study import Study
from gramvec.workflow.jobs import FAILURE_MARK
from gramvec.workflow.locks import clear_dead_lock, signed_in
from gramvec.workflow.resources import MB, Demand, Stage


def plan_of(config: Mapping[str, Any]) -> Plan:
    """Plan a study, or stop with one line where Snakemake would print a traceback."""
    try:
        plan = Plan(Study(StudySettings.of(dict(config))))
        for step in plan.steps.values():
            plan.store.digest(step)  # a file that cannot be read shows here
    except GramvecError as error:
        sys.exit(f"error: {error}")
    return plan


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint."""
    return "|".join(map(re.escape, names))


class Wiring:
    """Joins a plan to Snakemake's `workflow`. Methods that take `wildcards` are for rules to use as functions."""

    def __init__(self, workflow: Any, plan: Plan) -> None:
        self.workflow = workflow
        self.plan = plan
        self._stages: dict[str, Stage] = {}

    def stage(self, rule: str, name: str, **appetite: Any) -> None:
        """Declare a stage, which gives it a rule. The keywords are the fields of `Stage`."""
        self._stages[name] = Stage(rule, name, **appetite)

    def stages(self) -> list[Stage]:
        """The declared stages, and with the default appetite any other that is planned."""
        for step in self.plan.steps.values():
            self._stages.setdefault(step.stage, Stage(re.sub(r"\W", "_", step.stage), step.stage, parallel=True))
        return list(self._stages.values())

    def claim_folder(self) -> None:
        """Clear up after a killed run, and count as a live one from here on."""
        if self.workflow.is_main_process:
            clear_dead_lock(Path.cwd())
            for step in self.plan.steps.values():
                if (out := self.plan.store.output(step)).is_symlink() and not out.exists():
                    remove(out.parent)  # a download that was deleted from the cache
        until_exit = ExitStack()
        until_exit.enter_context(signed_in(Path.cwd()))
        atexit.register(until_exit.close)

    def share_memory(self) -> None:
        """Keep the jobs that run together on this machine within the study's memory."""
        if self._on_one_machine():
            self.workflow.register_resource("mem_mb", max(1, self._budget // MB))

    def failures(self) -> list[str]:
        """What this run's failed jobs gave as their cause."""
        logs = [Path(log) for job in self.workflow.scheduler.failed for log in job.log]
        lines = [line for log in sorted(logs) if log.exists() for line in log.read_text(encoding="utf-8").splitlines()]
        return list(dict.fromkeys(line.partition(FAILURE_MARK)[2] for line in lines if FAILURE_MARK in line))

    def inputs(self, wildcards: Any) -> list[Path]:
        # Outside files are in the digest instead, which also notices one that is replaced by an older one.
        return [self.plan.store.folder(need) for need in self._step(wildcards).needs]

    def call(self, wildcards: Any) -> Mapping[str, Any]:
        """As a rule's `params`, this reruns a step whose code, settings or outside files have changed."""
        return self.plan.store.call(self._step(wildcards))

    def made(self, wildcards: Any) -> Path:
        """The folder of the step behind a final file."""
        return self.plan.store.folder(self._published(wildcards))

    def made_file(self, wildcards: Any) -> dict[str, str]:
        step = self._published(wildcards)
        return {"path": str(self.plan.store.output(step)), "digest": self.plan.store.digest(step)}

    def threads(self, wildcards: Any, rulename: str) -> int:
        if not self._on_one_machine():
            return self._demand(wildcards).threads(spare=0)
        waiting = sum(job.rule.name == rulename for job in self.workflow.dag.needrun_jobs())
        return self._demand(wildcards).threads(spare=self._cores // max(1, waiting))

    def mem_mb(self, wildcards: Any, threads: int, attempt: int) -> int:
        if self._on_one_machine():
            return self._demand(wildcards).local_mb(self._budget, threads, self._cores)
        return self._demand(wildcards).cluster_mb(self.plan.study.settings.memory, attempt)

    def runtime(self, wildcards: Any, threads: int, attempt: int) -> int:
        return self._demand(wildcards).minutes(threads, attempt)

    def _step(self, wildcards: Any) -> Step:
        return self.plan.steps[wildcards.key]

    def _published(self, wildcards: Any) -> Step:
        kinds = {"table": self.plan.tables, "figure": self.plan.figures, "model": self.plan.models}
        return next((kinds[kind][name] for kind, name in wildcards.items()), self.plan.report)

    def _demand(self, wildcards: Any) -> Demand:
        step = self._step(wildcards)
        return Demand.of(self._stages[step.stage], step, self.plan.store)

    def _on_one_machine(self) -> bool:
        return bool(self.workflow.is_main_process and self.workflow.local_exec)

    @property
    def _cores(self) -> int:
        return self.workflow.resource_settings.cores or 1

    @cached_property
    def _budget(self) -> int:
        given = self.workflow.global_resources.get("mem_mb").value  # by --resources
        return given * MB if given else self.plan.study.settings.memory or available_memory()
