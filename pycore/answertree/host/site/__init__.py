"""Builds an assignment into a static site, one HTML file, or a SCORM package."""

from answertree.host.site.builder import build_scorm, build_single_file, build_site
from answertree.host.site.resources import page_modules, vendor_folder, web_folder

__all__ = [
    "build_scorm",
    "build_single_file",
    "build_site",
    "page_modules",
    "vendor_folder",
    "web_folder",
]
