"""The Debian packages of art and fonts that scenes are made from. The project holds none of their files."""

import shutil
from pathlib import Path

DECKS = Path("/usr/share/aisleriot/cards")
PICTURES = Path("/usr/share/backgrounds/mate")
CLUTTER = Path("/usr/share/doc/opencv-doc/opencv4/html")
_TRUETYPE = Path("/usr/share/fonts/truetype")
_OPENTYPE = Path("/usr/share/fonts/opentype")
_TEX = Path("/usr/share/texmf/fonts/opentype/public")

FONTS = {
    "fonts-averia-serif-gwf": _TRUETYPE / "averia-gwf",
    "fonts-cabin": _OPENTYPE / "cabin",
    "fonts-comic-neue": _OPENTYPE / "comic-neue",
    "fonts-crosextra-caladea": _TRUETYPE / "crosextra",
    "fonts-dejavu-core": _TRUETYPE / "dejavu",
    "fonts-dosis": _OPENTYPE / "dosis",
    "fonts-freefont-otf": _OPENTYPE / "freefont",
    "fonts-lato": _TRUETYPE / "lato",
    "fonts-league-mono": _OPENTYPE / "league-mono",
    "fonts-league-spartan": _OPENTYPE / "league-spartan",
    "fonts-liberation": _TRUETYPE / "liberation",
    "fonts-linuxlibertine": _OPENTYPE / "linux-libertine",
    "fonts-lmodern": _TEX / "lm",
    "fonts-oldstandard": _TRUETYPE / "fonts-oldstandard",
    "fonts-open-sans": _TRUETYPE / "open-sans",
    "fonts-roboto-slab": _OPENTYPE / "roboto" / "slab",
    "fonts-roboto-unhinted": _TRUETYPE / "roboto",
    "fonts-routed-gothic": _TRUETYPE / "routed-gothic",
    "fonts-sil-charis": _TRUETYPE / "charis",
    "fonts-symbola": _TRUETYPE / "ancient-scripts",
    "fonts-texgyre": _TEX / "tex-gyre",
    "fonts-urw-base35": _OPENTYPE / "urw-base35",
    "fonts-vollkorn": _TRUETYPE / "vollkorn",
}
PACKAGES = {"gnome-cards-data": DECKS, "mate-backgrounds": PICTURES, "opencv-doc": CLUTTER, **FONTS}


def missing_packages() -> list[str]:
    missing = [name for name, folder in PACKAGES.items() if not folder.is_dir()]
    return missing if shutil.which("rsvg-convert") else [*missing, "librsvg2-bin"]
