"""The folder with the database, and the two files that the settings need from it."""

import io
import os
import secrets
import zlib
from pathlib import Path

import platformdirs
from filelock import FileLock

GERMAN = Path(__file__).parent / "locale" / "de.po"


def data_folder() -> Path:
    chosen = os.environ.get("TOPDOG_DATA")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("topdog", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """A reader finds the old file or the new one, never a part."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with FileLock(folder / "setup.lock"):
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(50).encode(), mode=0o600)
    return path.read_text(encoding="utf-8").strip()


def compiled_translations(folder: Path) -> Path:
    """Laptops have no gettext, so Babel compiles the catalogue, once for each version of it."""
    source = GERMAN.read_bytes()
    locale = folder / "locale" / f"{zlib.crc32(source):08x}"
    target = locale / "de" / "LC_MESSAGES" / "django.mo"
    if not target.exists():
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source)))
        with FileLock(folder / "setup.lock"):
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                write_whole(target, compiled.getvalue())
    return locale
