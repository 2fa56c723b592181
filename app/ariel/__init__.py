"""Ariel's public surface is its HTTP API, its command line and its settings. Every module here is internal."""

import os
from importlib.metadata import version

__version__ = version("ariel-privacy")

# Ariel's matrices are small, and on a busy machine a pool of threads makes a fit many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
