"""The service worker and the app manifest."""

import json

from answertree.files import Assignment
from answertree.teaching.site import assets, icons
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.page import Page


def offline_files(assignment: Assignment, page: Page) -> list[Asset]:
    pictures = {size: assets.hashed(f"icon-{size}.png", icons.png(size)) for size in (192, 512)}
    manifest = {
        "name": assignment.title or assignment.id,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": icons.COLOUR,
        "icons": [
            {"src": icon.path, "sizes": f"{size}x{size}", "type": icon.type, "purpose": purpose}
            for size, icon in pictures.items()
            for purpose in ("any", "maskable")
        ],
    }
    extra = [*pictures.values(), assets.fixed("manifest.json", json.dumps(manifest, indent=1))]
    cached = {asset.path: _entry(asset) for asset in (*page.assets, *extra)}
    # Some hosts add a banner or a script to every page, so this one cannot be held to its hash.
    cached["index.html"] = _entry(assets.fixed("index.html", page.html)) | {"mark": page.version}
    build = json.dumps({"version": page.version, "files": list(cached.values())})
    script = f"self.answertreeBuild = {build};\n{page.service_worker}"
    return [*extra, assets.fixed("service-worker.js", script)]


def _entry(asset: Asset) -> dict[str, str | int]:
    return asset.as_json() | {"type": asset.type}
