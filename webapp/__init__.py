"""The web app: pages, JSON API, storage and command line."""
