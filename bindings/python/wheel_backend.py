"""The build backend: meson-python, with the wheel tagged for every Python 3 on its platform.

meson-python takes the shared library for an extension module, and has no setting for the tag.
"""

import base64
import hashlib
import re
import zipfile
from pathlib import Path
from typing import Any

import mesonpy


def __getattr__(name: str) -> Any:
    """The other hooks of a backend are meson-python's own."""
    return getattr(mesonpy, name)


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    built = Path(
        wheel_directory, mesonpy.build_wheel(wheel_directory, config_settings, metadata_directory)
    )
    name, version, *_, platform = built.stem.split("-")
    with zipfile.ZipFile(built) as wheel:
        entries = wheel.infolist()
        files = {entry.filename: wheel.read(entry) for entry in entries}

    tags, record = (f"{name}-{version}.dist-info/{part}" for part in ("WHEEL", "RECORD"))
    files[tags] = re.sub(rb"(?m)^Tag: [^-]+-[^-]+-", b"Tag: py3-none-", files[tags])
    digest = base64.urlsafe_b64encode(hashlib.sha256(files[tags]).digest()).decode().rstrip("=")
    line = f"{tags},sha256={digest},{len(files[tags])}"
    files[record] = re.sub(
        f"(?m)^{re.escape(tags)},[^\r\n]*".encode(), line.encode(), files[record]
    )

    built.unlink()
    tagged = built.with_name(f"{name}-{version}-py3-none-{platform}.whl")
    with zipfile.ZipFile(tagged, "w") as wheel:
        for entry in entries:
            wheel.writestr(entry, files[entry.filename])
    return tagged.name
