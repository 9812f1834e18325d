"""The suffix of a vector file names its format."""

from pathlib import PurePath

from gramvec.errors import GramvecError

NATIVE = ".safetensors"
FORMATS = (NATIVE, ".bin", ".vec", ".txt")
COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


def format_of(path: PurePath) -> str:
    """The suffix that names a file's format, below any that names its compression."""
    compressed = path.suffix.lower() in COMPRESSIONS
    suffix = (PurePath(path.stem) if compressed else path).suffix.lower()
    if suffix not in FORMATS:
        raise GramvecError(f"{path}: the name of a vector file ends in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")
    if compressed and suffix == NATIVE:
        raise GramvecError(f"{path}: a {NATIVE} file cannot be compressed")
    return suffix
