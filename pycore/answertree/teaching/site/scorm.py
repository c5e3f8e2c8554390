"""Wraps a site as a SCORM 1.2 package."""

import hashlib
import re
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from answertree.files import Assignment
from answertree.teaching.zips import zipped

MANIFEST = "imsmanifest.xml"


def package(assignment: Assignment, files: Mapping[str, bytes]) -> bytes:
    return zipped({MANIFEST: _manifest(assignment, sorted(files)), **files})


def _manifest(assignment: Assignment, names: list[str]) -> bytes:
    # XML allows few characters in an identifier, and no control characters anywhere.
    identifier = f"answertree-{hashlib.sha256(assignment.id.encode()).hexdigest()[:16]}"
    title = re.sub(r"[\x00-\x1f]", " ", assignment.title or assignment.id)[:200]
    root = ElementTree.Element(
        "manifest",
        {
            "identifier": identifier,
            "version": "1.0",
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        },
    )
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="assignment", identifierref="page")
    SubElement(item, "title").text = title
    resource = SubElement(
        SubElement(root, "resources"),
        "resource",
        {"identifier": "page", "type": "webcontent", "adlcp:scormtype": "sco"},
        href="index.html",
    )
    for name in names:
        SubElement(resource, "file", href=name)
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml
