"""Changes a user's file in one step, and keeps its byte order mark and line ends."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from pathlib import Path

from semacheck.errors import UsageError
from semacheck.source.files import encode


def replace_file(path: str, data: bytes) -> None:
    target = os.path.realpath(path)
    fresh = Path(f"{target}.{os.getpid()}.tmp")
    try:
        fresh.write_bytes(data)
        if os.path.exists(target):
            shutil.copymode(target, fresh)
        fresh.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write '{path}': {error.strerror}") from None
    finally:
        fresh.unlink(missing_ok=True)


def rewrite(path: str, text: str) -> None:
    """`text` has LF line ends. Each line gets the end that the line of that number had."""
    old = Path(path).read_bytes()
    ends = re.findall(rb"\r\n|\r|\n", old) or [b"\n"]
    *lines, last = encode(text).split(b"\n")
    data = b"".join([line + ends[min(index, len(ends) - 1)] for index, line in enumerate(lines)])
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    replace_file(path, mark + data + last)
