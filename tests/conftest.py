import hashlib
import os
import tempfile
from pathlib import Path

from hypothesis import settings

# Numba's cache misses an edit to a helper in another file, so each version of the kernels gets its own folder.
kernels = sorted((Path(__file__).parents[1] / "surveybandit" / "kernels").glob("*.py"))
version = hashlib.sha256(b"".join(path.read_bytes() for path in kernels)).hexdigest()[:16]
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(tempfile.gettempdir()) / f"surveybandit-kernels-{version}"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
