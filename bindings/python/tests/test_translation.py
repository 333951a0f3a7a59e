"""The catalogues that come with libflex, and the Translation class."""

import ast
import re

import pytest

import libflex
from libflex import Game, Message, Translation


def entries(path):
    """The key, the English and the translation of each entry that is in use."""
    for block in path.read_text("utf-8").split("\n\n")[1:]:
        parts = dict(re.findall(r'^(msg\w+) ((?:".*"\n?)+)', block, flags=re.M))
        if parts and "#, fuzzy" not in block:
            quoted = (parts.get(name, '""') for name in ("msgctxt", "msgid", "msgstr"))
            yield tuple("".join(map(ast.literal_eval, text.splitlines())) for text in quoted)


def test_a_key_has_one_text(root):
    texts = {}
    phrase = r'FLEX_PHRASE\(\s*"([^"]*)",((?:[\s\\]*"(?:[^"\\]|\\.)*")+)'
    for path in (root / "lib").rglob("*.[ch]"):
        for key, quoted in re.findall(phrase, path.read_text("utf-8")):
            text = "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', quoted))
            assert re.fullmatch("[a-z0-9-]{1,47}", key)
            assert texts.setdefault(key, text) == text, key
    assert len(texts) > 300


@pytest.mark.parametrize("language", ["hu", "ro"])
def test_a_catalogue_keeps_each_argument_and_is_read_whole(language, root):
    assert language in libflex.languages()
    translation = Translation(language)
    found = [entry for entry in entries(root / "po" / f"{language}.po") if entry[2]]
    assert len(found) > 700
    for key, english, translated in found:
        literals = (sorted(re.findall(r"\{\d\}|`[^`]*`", text)) for text in (english, translated))
        assert next(literals) == next(literals), english
        arguments = tuple(f"<{index}>" for index in range(6))
        assert translation.translate(Message(english, key, arguments)) == translated.format(
            *arguments
        )


def test_prompts_refusals_and_rules_are_translated():
    romanian, game = Translation("ro"), Game("gobang")
    assert romanian.translate(game.prompt) == "pune o piesă; rămase de pus: 12"
    with pytest.raises(libflex.IllegalMoveError) as refusal:
        game.push_all("a1 a1")
    assert romanian.translate(refusal.value) == "a1 este ocupat"
    assert Translation("en").translate(refusal.value) == "a1 is illegal: a1 is occupied"
    assert "Convenție" in romanian.translate(game.entry.rules)
    assert romanian.translate("Hint: {0}\n\nUnheard of.", "a1") == "Sugestie: a1\n\nUnheard of."


def test_a_bad_catalogue_is_refused(tmp_path):
    with pytest.raises(libflex.ArgumentError, match="hu, ro"):
        Translation("xx")
    with pytest.raises(libflex.FileError):
        Translation(tmp_path / "absent.po")
    (tmp_path / "bad.po").write_text('msgid "a"\nmsgstr "b')
    with pytest.raises(libflex.FormatError, match="line 2"):
        Translation(tmp_path / "bad.po")
    with Translation("hu") as closed:
        pass
    with pytest.raises(libflex.ClosedError):
        closed.translate("Draw")
