"""Photo bytes to cards. Knows nothing of games or the web."""

import os

# onnxruntime reads this when it is imported, and reports usage unless it is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
