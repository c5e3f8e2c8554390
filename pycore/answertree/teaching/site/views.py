"""A pool's first views as files, one to a variant, so that a student fetches only their own."""

import hashlib
from collections.abc import Mapping

from answertree.teaching.site import assets
from answertree.teaching.site.assets import Asset

FirstViews = Mapping[str, Mapping[int, str]]  # JSON, by assignment id and seed
NO_VIEWS: FirstViews = {}

_STEM = f"{assets.FOLDER}/view-"


def view_files(views: Mapping[int, str]) -> tuple[dict[str, Asset], object]:
    """Return them by name, and a `FirstViews` of web/runtime/types.d.ts."""
    # One hash for all, so that the page need not list a name for each.
    edition = hashlib.sha256(repr(sorted(views.items())).encode()).hexdigest()[:12]
    path = f"{_STEM}SEED.{edition}.bin"
    files = {}
    for seed, view in views.items():
        zipped = assets.zipped("view", view.encode())
        own = path.replace("SEED", str(seed))
        files[f"view-{seed}"] = Asset(own, zipped.body, zipped.hash, zipped.size)
    return files, {"path": path, "seeds": [*views]}


def is_first_view(asset: Asset) -> bool:
    return asset.path.startswith(_STEM)
