"""Puts the packages of the environments in DESKHAND_VENVS on sys.path, for pyright to read, and runs none of them."""

import glob
import os
import sys

# Pyright's probe imports this. Loaded now, it can take no module from the project.
import json


def lines(file):
    try:
        with open(file, encoding="utf-8", errors="replace") as text:
            return [line.strip() for line in text]
    except OSError:
        return []


def packages(prefix):
    for layout in ("lib/python*/site-packages", "lib64/python*/site-packages", "Lib/site-packages"):
        for folder in sorted(glob.glob(os.path.join(glob.escape(prefix), layout)), reverse=True):
            yield folder
            # A line of a .pth file is a folder, as of an editable install, or else code.
            for links in sorted(glob.glob(os.path.join(glob.escape(folder), "*.pth"))):
                named = (os.path.join(folder, line) for line in lines(links) if line)
                yield from filter(os.path.isdir, named)


def sees_system(prefix):
    settings = [line.replace(" ", "").lower() for line in lines(os.path.join(prefix, "pyvenv.cfg"))]
    return "include-system-site-packages=true" in settings


prefixes = os.environ["DESKHAND_VENVS"].split(os.pathsep)
system = [path for path in sys.path if "site-packages" in path or "dist-packages" in path]
sys.path[:] = [path for path in sys.path if path not in system and path != os.path.dirname(__file__)]
sys.path += [os.path.normpath(folder) for prefix in prefixes for folder in packages(prefix)]
if any(map(sees_system, prefixes)):
    sys.path += system
