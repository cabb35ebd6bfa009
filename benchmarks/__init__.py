"""Measurements, each run as `python -m benchmarks.NAME`."""

import os

# As in the app. Idle threads would spin, and count as work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
