"""The web server: its ports, certificates and workers."""
