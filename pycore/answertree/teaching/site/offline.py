"""The service worker and the app manifest."""

import json

from answertree.teaching.site import assets, icons
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.page import Site
from answertree.teaching.site.views import is_first_view


def offline_files(title: str, site: Site, kit: Kit) -> list[Asset]:
    pictures = {size: assets.hashed(f"icon-{size}.png", icons.png(size)) for size in (192, 512)}
    manifest = {
        "name": title,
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
    # A first view only spares the wait for Python's download, which is over by then.
    needed = [asset for asset in site.assets if not is_first_view(asset)]
    cached = {asset.path: _entry(asset) for asset in (*needed, *extra)}
    # Some hosts add a banner or a script to every page, so a page cannot be held to its hash.
    for name, html in site.pages.items():
        cached[name] = _entry(assets.fixed(name, html)) | {"mark": site.version}
    build = json.dumps({"version": site.version, "files": list(cached.values())})
    script = f"self.answertreeBuild = {build};\n{kit.text('web/service.js')}"
    return [*extra, assets.fixed("service-worker.js", script)]


def _entry(asset: Asset) -> dict[str, str | int]:
    return asset.as_json() | {"type": asset.type}
