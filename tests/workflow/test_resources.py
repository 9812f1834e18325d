from types import SimpleNamespace

import pytest

from gramvec.study.keys import StudySettings
from gramvec.study.study import Study
from gramvec.workflow.resources import MB, Machine

GB = 1000 * MB
MODEL = SimpleNamespace(model="large")


def machine(memory, cores=None, waiting=1):
    """Without `cores`, a cluster."""
    settings = {"name": "x", "corpus": "text", "memory": memory, "models": {"large": {"dim": 300, "epochs": 50}}}
    workflow = SimpleNamespace(
        dryrun=False,
        is_main_process=True,
        local_exec=bool(cores),
        resource_settings=SimpleNamespace(cores=cores),
        global_resources={"mem_mb": SimpleNamespace(value=None)},
        dag=SimpleNamespace(
            ready_jobs=[], needrun_jobs=lambda: [SimpleNamespace(rule=SimpleNamespace(name="train"))] * waiting
        ),
    )
    return Machine(workflow, Study(StudySettings.of(settings)))


@pytest.fixture
def inputs(tmp_path):
    def inputs(size, rows=0):
        """A folder of sparse files, and an input that is not made yet."""
        (folder := tmp_path / f"{size}-{rows}").mkdir(exist_ok=True)
        for name, length in {"ids.int32": size, "counts.npy": 8 * rows}.items():
            with (folder / name).open("wb") as file:
                file.truncate(length)
        return [str(folder), str(tmp_path / "unmade")]

    return inputs


def test_small_models_take_spare_cores_and_large_ones_their_own(inputs):
    def threads(machine, size):
        return machine.threads(60)(MODEL, inputs(size), "train")

    assert [threads(machine("8GB", 8, waiting), 100 * MB) for waiting in (20, 8, 1)] == [1, 1, 8]
    assert threads(machine("8GB", 8), MB // 10) == 1
    assert threads(machine("8GB"), 8 * GB) > 16


def test_jobs_on_one_machine_get_their_share_or_their_need_within_the_budget(inputs):
    def memory(budget, files, threads):
        return machine(budget, 8).memory(per_byte=0.1, trains=True)(MODEL, files, threads, 1)

    assert memory("16GB", inputs(MB), threads=2) == 4000
    assert 4000 < memory("16GB", inputs(8 * GB, rows=10**6), threads=1) < 16000
    assert memory("1GB", inputs(8 * GB, rows=10**6), threads=1) == 1000


def test_each_retry_on_a_cluster_doubles_memory_and_time(inputs):
    cluster, files = machine("3GB"), inputs(8 * GB, rows=10**6)
    memory, minutes = cluster.memory(trains=True), cluster.minutes(60, trains=True)
    assert [memory(MODEL, files, 4, attempt) for attempt in (1, 2, 3)] == [4000, 8000, 16000]
    assert minutes(MODEL, files, 4, 2) == 2 * minutes(MODEL, files, 4, 1) > 2 * minutes(MODEL, files, 16, 1)
