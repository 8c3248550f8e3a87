"""Builds the files that players upload. The rosters are our own, in the shapes of the published catalogues."""

import json
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

GOTHIC = {"gameSystemId": "de5d6c5f-ae7b-4dd1-841e-5f1193fb5176", "gameSystemName": "Battlefleet Gothic"}
STATS = ("Type", "Hits", "Speed", "Turns", "Shields", "Armour", "Turrets")


def zipped(members, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def profile(name, kind, names, values):
    stats = [{"name": name, "$text": value} for name, value in zip(names, values, strict=True)]
    return {"name": name, "typeName": kind, "characteristics": stats}


def hull(stats):
    return profile("Profile", "Unit", STATS, stats.split(";"))


def gun(name, stats):
    return profile(name, "Armament", ("Range/Speed", "Firepower/Str", "Fire Arc"), stats.split(";"))


def chosen(name, *profiles, under=(), **more):
    return {"name": name, "type": "model", "number": 1, "profiles": list(profiles), "selections": list(under), **more}


def roster(*selections, **more):
    return {"roster": {"name": "Test Fleet", **GOTHIC, "forces": [{"selections": list(selections)}], **more}}


def catalogue(*entries, **more):
    return {"catalogue": {"name": "Test Navy", **GOTHIC, "selectionEntries": list(entries), **more}}


def as_json(tree):
    return json.dumps(tree).encode()


def as_xml(tree):
    ((tag, node),) = tree.items()
    root = _fill(Element(tag, xmlns=f"http://www.battlescribe.net/schema/{tag}Schema"), node)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _fill(element, node):
    for key, value in node.items():
        if key == "$text":
            element.text = value
        elif isinstance(value, list):
            group = SubElement(element, key)
            for item in value:
                _fill(SubElement(group, key.replace("ies", "ys")[:-1]), item)
        else:
            element.set(key, str(value))
    return element
