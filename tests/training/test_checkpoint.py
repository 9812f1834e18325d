import numpy as np
import pytest

from gramvec.job import Job
from gramvec.training import checkpoint

SAVED = np.arange(1, 49, dtype=np.int16).reshape(4, 12)


@pytest.fixture
def job(tmp_path):
    job = Job(checkpoint=tmp_path / "state.checkpoint", digest="abc")
    checkpoint.save(job, SAVED, [2.5, 1.5])
    return job


def test_a_sound_checkpoint_fills_the_matrix(job):
    state = np.zeros_like(SAVED)
    assert checkpoint.resume(job, state) == [2.5, 1.5]
    assert (state == SAVED).all()


def test_a_checkpoint_cut_or_changed_anywhere_is_not_used(job, caplog):
    whole, state = job.checkpoint.read_bytes(), np.zeros_like(SAVED)
    for at, byte in enumerate(whole):
        for damaged in (whole[:at], whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :]):
            job.checkpoint.write_bytes(damaged)
            assert checkpoint.resume(job, state) == []
    assert not state.any()
    assert caplog.text.count("is damaged, so training starts again") == 2 * len(whole)
