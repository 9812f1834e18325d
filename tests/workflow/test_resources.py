from gramvec.pipeline.step import Step
from gramvec.pipeline.store import Store
from gramvec.settings import Training
from gramvec.workflow.resources import MB, Demand, Stage

TRAIN = Stage("train", "training:train", parallel=True, memory=0.1, minutes=60)
GB = 1000 * MB


def test_the_size_is_that_of_outside_files_and_finished_inputs(tmp_path):
    store = Store(tmp_path / "steps")
    (tmp_path / "pairs.tsv").write_bytes(b"x" * 5)
    made, unmade = Step("a:made"), Step("a:unmade")
    store.output(made).mkdir(parents=True)
    (store.output(made) / "counts.npy").write_bytes(b"x" * 80)
    step = Step(TRAIN.name, {"all": [made, unmade, tmp_path / "pairs.tsv"]}, {"how": Training(dim=30, epochs=4)})
    assert Demand.of(TRAIN, step, store) == Demand(TRAIN, size=85, rows=10, dim=30, epochs=4)


def test_small_models_take_spare_cores_and_large_ones_their_own():
    assert [Demand(TRAIN, 100 * MB).threads(spare) for spare in (0, 1, 8)] == [1, 1, 8]
    assert Demand(TRAIN, MB).threads(spare=8) == 1
    assert Demand(TRAIN, 8 * GB).threads(spare=0) > 16
    assert Demand(Stage("read", "corpus:read"), 8 * GB).threads(spare=8) == 1


def test_jobs_on_one_machine_get_their_share_or_their_need_within_the_budget():
    assert Demand(TRAIN, MB).local_mb(16 * GB, threads=2, cores=8) == 4000
    assert 4000 < Demand(TRAIN, 8 * GB, rows=10**6, dim=300).local_mb(16 * GB, threads=1, cores=8) < 16000
    assert Demand(TRAIN, 8 * GB, rows=10**6, dim=300).local_mb(GB, threads=1, cores=8) == 1000


def test_each_retry_on_a_cluster_doubles_memory_and_time():
    demand = Demand(TRAIN, 8 * GB, rows=10**6, dim=300, epochs=50)
    assert [demand.cluster_mb(3 * GB, attempt) for attempt in (1, 2, 3)] == [4000, 8000, 16000]
    assert demand.minutes(4, attempt=2) == 2 * demand.minutes(4, attempt=1) > 2 * demand.minutes(16, attempt=1)
