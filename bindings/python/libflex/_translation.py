"""Showing the library's texts in another language."""

import os
from pathlib import Path

from libflex import _context, errors
from libflex._handle import Closable, StrPath, adopt, encode, unsigned
from libflex._values import Message


def _catalogues() -> dict[str, Path]:
    """The folder is inside an installed package, and at the top of a source tree."""
    package = Path(__file__).resolve().parent
    folder = package / "po" if (package / "po").is_dir() else package.parents[2] / "po"
    return {path.stem: path for path in sorted(folder.glob("*.po"))}


def languages() -> list[str]:
    """The codes of the languages that come with libflex, apart from English."""
    return list(_catalogues())


class Translation(Closable):
    """A language's texts: `Translation("ro")`, or the path of a gettext PO file."""

    def __init__(self, language: StrPath) -> None:
        name, shipped = os.fspath(language), _catalogues()
        if name != "en" and name not in shipped and not name.endswith(".po"):
            known = ", ".join(["en", *shipped])
            raise errors.ArgumentError(f"a language is {known} or a .po file, not {name!r}")
        try:
            text = b"" if name == "en" else shipped.get(name, Path(name)).read_bytes()
        except OSError as error:
            raise errors.FileError(f"cannot read {name}: {error.strerror}") from error
        context = _context.current().handle
        address = context.call("translation_new", text, unsigned(len(text), "a catalogue's size"))
        self._handle = adopt("translation", address, context)

    def translate(self, text: str | errors.FlexError, *arguments: object) -> str:
        """Translates a Message or an error by its key, and any other text paragraph by paragraph,
        with `arguments` for its {0}, {1}... What the catalogue lacks stays in English."""
        if self.closed:
            raise errors.ClosedError("the translation is closed")
        key = ""
        if isinstance(text, Message | errors.FlexError):
            key, arguments, text = text.key, text.arguments, str(text)
        joined = "\t".join(str(argument).replace("\t", " ") for argument in arguments)
        parts = (encode(part, "a text") for part in (key, joined, text))
        return self._handle.text("translate_text", *parts)
