"""Scene synthesis, training and export. The app never imports this package."""
