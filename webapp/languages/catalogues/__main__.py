"""Bring the catalogues up to date with the source, and compile them. Run it in a checkout; it needs Babel.

python -m threesomes.webapp.languages.catalogues
"""

import io
from pathlib import Path
from typing import Final

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

from threesomes.webapp.languages.choosing import LANGUAGES

FOLDER: Final = Path("webapp/languages/catalogues")
_FOLDERS: Final = ("rules", "vision", "webapp", "templates")
_EXTRACTORS: Final = (("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"))


def source_messages(root: Path) -> Catalog:
    """Every message that is marked in a checkout."""
    found = Catalog()
    for folder in _FOLDERS:
        options = {"**.html": {"silent": "false"}}
        extracted = extract_from_dir(root / folder, _EXTRACTORS, options, comment_tags=["Translators:"])
        for name, _line, text, comments, context in extracted:
            message = found.add(text, locations=[(f"{folder}/{name}", 0)], auto_comments=comments, context=context)
            message.flags.clear()
    return found


def catalogue_of(code: str, root: Path) -> Catalog:
    """A language's translations in a checkout. For a new language there are none yet."""
    path = root / FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(locale=code, project="Threesomes", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, locale=code, abort_invalid=True)


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def compiled(catalogue: Catalog) -> bytes:
    written = io.BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def main() -> None:
    root = Path.cwd()
    messages = source_messages(root)
    for code in LANGUAGES.keys() - {"en"}:
        catalogue = catalogue_of(code, root)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with (FOLDER / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        (FOLDER / f"{code}.mo").write_bytes(compiled(catalogue_of(code, root)))
        lacking = [message for message in catalogue if message.id and not is_translated(message)]
        print(f"{code}: {len(lacking)} of {len(catalogue)} messages are still to be translated.")


if __name__ == "__main__":
    main()
