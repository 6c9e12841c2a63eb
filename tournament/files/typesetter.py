"""Turns a Typst source and JSON into a PDF. It is a program of its own, so the server never holds Typst's memory.

Its arguments are the source and a folder for the fonts. It reads the JSON, and writes one line with the characters
that no font has, then the PDF. Status 3 means that Typst cannot read the logo.
"""

import json
import os
import sys
import unicodedata
from pathlib import Path

FONTS = ("figo", "figbo", "notos", "symbol1", "symbol2")
STAND_IN = "□"
BAD_LOGO = 3


def _unpacked_fonts(folder: Path) -> set[int]:
    """Returns the characters that they have. That list is written last, and so marks the folder as whole."""
    listed = folder / "characters.json"
    if not listed.exists():
        import pymupdf_fonts
        from fontTools.ttLib import TTFont

        def put(path: Path, content: bytes) -> None:
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(content)
            if path.exists():  # Another typesetter was quicker, and Windows cannot replace a file that is open.
                draft.unlink()
            else:
                draft.replace(path)

        folder.mkdir(parents=True, exist_ok=True)
        characters: set[int] = set()
        for name in FONTS:
            put(folder / f"{name}.ttf", pymupdf_fonts.myfont(name))
            with TTFont(folder / f"{name}.ttf") as font:
                characters |= font.getBestCmap().keys()
        put(listed, json.dumps(sorted(characters)).encode())
    return set(json.loads(listed.read_bytes()))


def _invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def main() -> None:
    import typst

    source, folder = map(Path, sys.argv[1:])
    data, known = sys.stdin.buffer.read().decode(), _unpacked_fonts(folder)
    lacking = {character for character in set(data) if ord(character) not in known}
    data = data.translate({ord(character): "" if _invisible(character) else STAND_IN for character in lacking})
    # Only our own fonts, so that a printout is the same on every computer.
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
    try:
        pdf = typst.Compiler(source, font_paths=fonts, sys_inputs={"data": data}).compile(pdf_tags=False)
    except typst.TypstError as error:
        if "image" in error.message:
            sys.exit(BAD_LOGO)
        sys.exit(error.diagnostic)
    assert isinstance(pdf, bytes)
    sys.stdout.buffer.write(json.dumps(sorted(c for c in lacking if not _invisible(c))).encode() + b"\n" + pdf)


if __name__ == "__main__":
    main()
