"""Finds every text on screen. Run it to bring tournament/locale/de.po in line: python -m tests.catalogue"""

import io
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
GERMAN = ROOT / "tournament" / "locale" / "de.po"
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None}


def _sources():
    for path in ROOT.glob("tournament/**/*.py"):
        yield path.read_text(encoding="utf-8")
    for path in ROOT.glob("templates/**/*.html"):
        # Django turns a template into something like Python. Its indentation means nothing.
        yield "\n".join(line.strip() for line in templatize(path.read_text(encoding="utf-8")).splitlines())


def texts_in_use():
    catalogue = Catalog(locale="de", fuzzy=False)
    for source in _sources():
        for _line, text, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            catalogue.add(text, context=context)
    return catalogue


def german():
    with GERMAN.open("rb") as file:
        return pofile.read_po(file)


def save(catalogue):
    body = io.BytesIO()
    pofile.write_po(body, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
    header = GERMAN.read_bytes().partition(b"\n\n")[0].rstrip()
    GERMAN.write_bytes(header + b"\n\n" + body.getvalue().replace(b"#, python-format\n", b"").rstrip() + b"\n")


if __name__ == "__main__":
    updated = german()
    updated.update(texts_in_use(), no_fuzzy_matching=True)
    save(updated)
