"""Pages and partials, a folder a blueprint."""
