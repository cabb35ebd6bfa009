"""The web app: pages, JSON API, storage and command line."""

import os

# Requests already fill the cores, and NumPy's own threads would only spin. It reads this when it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings

__all__ = ["Settings", "create_app"]
