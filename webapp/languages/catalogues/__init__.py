"""A gettext catalogue for each language: CODE.po, which people edit, and CODE.mo, which the app reads."""
