"""The web app: pages, JSON API, storage and command line."""

import os
from typing import TYPE_CHECKING

from threesomes.rules._lazy import importer

# Requests already fill the cores, and NumPy's own threads would only spin. It reads this when it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__all__ = ["Settings", "create_app"]

if TYPE_CHECKING:
    from threesomes.webapp.app import create_app
    from threesomes.webapp.settings import Settings
else:
    __getattr__ = importer(__name__, Settings="settings", create_app="app")
