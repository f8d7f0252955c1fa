"""Surveys and proofs on many machines, by Dask. `pip install "upstar[cluster]"` adds it.

Every worker needs this package. A worker that is lost costs only the jobs that it had in hand.
"""

from ._proof import solve
from ._survey import survey

__all__ = ["solve", "survey"]
