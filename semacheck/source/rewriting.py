"""Changes a user's file in one step, and keeps its byte order mark and line ends."""

from __future__ import annotations

import codecs
import os
import re
import shutil
import tempfile

from semacheck.source.files import encode


def rewrite(path: str, text: str) -> None:
    """`text` has LF line ends. Each line gets the end that the line of that number had."""
    path = os.path.realpath(path)
    with open(path, "rb") as file:
        old = file.read()
    ends = re.findall(rb"\r\n|\r|\n", old) or [b"\n"]
    *lines, last = encode(text).split(b"\n")
    data = b"".join([line + ends[min(index, len(ends) - 1)] for index, line in enumerate(lines)])
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    with tempfile.NamedTemporaryFile(dir=os.path.dirname(path), delete=False) as fresh:
        fresh.write(mark + data + last)
    shutil.copymode(path, fresh.name)
    os.replace(fresh.name, path)
