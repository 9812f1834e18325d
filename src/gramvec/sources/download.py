"""The one stage that uses the network."""

import shutil
from pathlib import Path

from gramvec.job import Job
from gramvec.sources import transfer
from gramvec.sources.remote import Pick, Remote
from gramvec.sources.unpack import unpack


def download(out: Path, job: Job, *, remote: Remote, pick: Pick | None = None) -> None:
    """A link to a file in the download cache, or a part of that file."""
    cached = transfer.download(remote)
    if pick:
        return unpack(out, job, archive=cached, pick=pick)
    try:
        out.symlink_to(cached.resolve())
    except OSError:  # Windows allows links only to some users
        shutil.copyfile(cached, out)
