"""Builds an assignment or a course into a static site, one HTML file, or a SCORM package."""

from answertree.teaching.site.builder import scorm_package, single_file, site_files
from answertree.teaching.site.kit import Kit

__all__ = ["Kit", "scorm_package", "single_file", "site_files"]
