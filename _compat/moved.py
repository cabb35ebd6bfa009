"""Where released names are now. Every module here is under `threesomes`."""

from collections.abc import Mapping
from typing import Final

MODULES: Final[Mapping[str, str]] = {
    "vision.threed.gallery": "webapp.views.threed.artsets.gallery",
    "vision.threed.printing": "webapp.views.threed.artsets.printing",
    "vision.company": "vision.presence",
    "vision.heic": "_compat.adapters.heic",
    "webapp.api.bodies": "webapp.plumbing.bodies",
    "webapp.api.openapi.shapes": "webapp.plumbing.shapes",
    "webapp.api.threed": "webapp.views.threed.api",
    "webapp.artsets": "webapp.views.threed.artsets",
    "webapp.artsets.making": "webapp.views.threed.artsets.making",
    "webapp.artsets.pages": "webapp.views.threed.artsets.pages",
    "webapp.artsets.shelf": "webapp.views.threed.artsets.shelf",
    "webapp.artsets.tables": "webapp.storage.tables",
    "webapp.artsets.workbench": "webapp.views.threed.artsets.workbench",
    "webapp.delivery": "webapp.plumbing.delivery",
    "webapp.drafts": "webapp.plumbing.drafts",
    "webapp.errors": "webapp.plumbing.errors",
    "webapp.games.archive": "webapp.sessions.archive",
    "webapp.games.home": "webapp.sessions.home",
    "webapp.games.sessions": "webapp.sessions.pages",
    "webapp.games.sheet": "webapp.sessions.sheet",
    "webapp.hand": "webapp.views.hand",
    "webapp.health": "webapp.api.health",
    "webapp.help": "webapp.games.help",
    "webapp.identity": "webapp.plumbing.identity",
    "webapp.navigation": "webapp.plumbing.navigation",
    "webapp.network": "webapp.plumbing.network",
    "webapp.photos": "webapp.pictures.photos",
    "webapp.safety": "webapp.plumbing.safety",
    "webapp.spreads": "webapp.pictures",
    "webapp.spreads.marks": "webapp.pictures.marks",
    "webapp.spreads.pages": "webapp.pictures.pages",
    "webapp.spreads.spread": "webapp.pictures.spread",
    "webapp.spreads.store": "webapp.pictures.store",
    "webapp.templating": "webapp.plumbing.templating",
    "webapp.threed": "webapp.views.threed",
    "webapp.threed.grids": "webapp.views.threed.grids",
    "webapp.threed.pages": "webapp.views.threed.adviser",
    "webapp.threed.walks": "webapp.views.threed.walks",
    "webapp.unsent": "webapp.plumbing.unsent",
}
"""Modules that moved, each to the one that holds its names."""

NAMES: Final[Mapping[str, Mapping[str, str]]] = {
    "rules.changes": {
        "in_force": "_compat.adapters.rules:in_force",
        "live": "_compat.adapters.rules:live",
    },
    "vision.corners": {
        "CornerReader": "_compat.adapters.vision:CornerReader",
    },
    "webapp.api": {
        "PREFIX": "webapp.plumbing.json_routes:PREFIX",
        "api_blueprint": "webapp.plumbing.json_routes:api_blueprint",
    },
    "webapp.api.bodies": {
        "MAX_BODY_BYTES": "webapp.plumbing.limits:MAX_BODY_BYTES",
    },
    "webapp.api.openapi.paths": {
        "PATHS": "_compat.adapters.app:PATHS",
    },
    "webapp.api.openapi.schemas": {
        "SCHEMAS": "_compat.adapters.app:SCHEMAS",
    },
    "webapp.app": {
        "BLUEPRINTS": "_compat.adapters.app:BLUEPRINTS",
    },
    "webapp.artsets.shelf": {
        "MAX_SETS_A_BROWSER": "webapp.storage.art_sets:MAX_SETS_A_BROWSER",
        "MAX_SETS": "webapp.storage.art_sets:MAX_SETS",
        "picture": "webapp.views.threed.artsets.artwork:picture",
        "pictures": "webapp.views.threed.artsets.artwork:pictures",
        "read_grid": "webapp.views.threed.artsets.artwork:read_grid",
        "jpeg_of": "webapp.views.threed.artsets.artwork:jpeg_of",
        "restore": "_compat.adapters.art_sets:restore",
        "create": "_compat.adapters.art_sets:create",
        "add_pictures": "_compat.adapters.art_sets:add_pictures",
        "remove": "_compat.adapters.art_sets:remove",
    },
    "webapp.artsets.workbench": {
        "UNFINISHED_SECONDS": "webapp.storage.art_sets:UNFINISHED_SECONDS",
    },
    "webapp.drafts": {
        "DRAFT_SECONDS": "webapp.storage.drafts:DRAFT_SECONDS",
        "PHOTO_SECONDS": "webapp.storage.drafts:PHOTO_SECONDS",
        "MAX_DRAFTS_A_BROWSER": "webapp.storage.drafts:MAX_DRAFTS_A_BROWSER",
        "MAX_PHOTOS": "webapp.storage.drafts:MAX_PHOTOS",
    },
    "webapp.games.archive": {
        "export": "_compat.adapters.sessions:export",
    },
    "webapp.games.sessions": {
        "Summary": "_compat.adapters.sessions:Summary",
        "summaries": "_compat.adapters.sessions:summaries",
        "import_file": "webapp.sessions.moving:import_upload",
    },
    "webapp.games.setup": {
        "install": "_compat.adapters.app:install_games",
    },
    "webapp.games.standings": {
        "ranking": "_compat.adapters.sessions:ranking",
        "standings": "_compat.adapters.sessions:standings",
        "games_of": "_compat.adapters.sessions:games_of",
    },
    "webapp.spreads": {
        "blueprint": "webapp.pictures.pages:blueprint",
        "discard_photo": "_compat.adapters.pictures:discard_photo",
    },
    "webapp.spreads.store": {
        "from_photo": "webapp.pictures.intake:from_photo",
        "from_cards": "webapp.pictures.intake:from_cards",
        "discard_photo": "_compat.adapters.pictures:discard_photo",
    },
    "webapp.storage.connection": {
        "is_disk_full": "webapp.storage.troubles:is_disk_full",
        "reason": "webapp.storage.troubles:reason",
    },
    "webapp.threed.grids": {
        "usual_set": "webapp.views.threed.artsets.usual:usual_set",
    },
    "webapp.views": {
        "Figure": "webapp.games.view:Figure",
        "GameView": "webapp.games.view:GameView",
        "view_of": "_compat.adapters.app:view_of",
    },
    "webapp.views.threed": {
        "photo": "webapp.views.threed.steps:photo",
        "grid": "webapp.views.threed.steps:grid",
        "own_slide": "webapp.views.threed.steps:own_slide",
        "blueprint": "webapp.views.threed.steps:blueprint",
    },
}
"""Single names that went elsewhere, by the module that they were released in."""
