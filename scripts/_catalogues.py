"""Collects the marked strings into each language's catalogue, checks it and compiles it."""

import copy
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib  # type: ignore[import-untyped]
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
PLURAL_RULES = {
    "fr": "nplurals=2; plural=(n > 1);",
    "pl": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
}

_SOURCES = ("games/**/*.py", "icehouse/**/*.py", "templates/**/*.html", "templates/**/*.svg")
_KEYWORDS = (
    "say",
    "say_count:1,2",
    "gettext_noop",
    "gettext_lazy",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
    "npgettext_lazy:1c,2,3",
)
# Whatever the code fills in or the browser obeys: {name}, %(name)s, a bare %, and tags.
_BLANK = re.compile(r"\{[^{}]*\}|[{}]|%\(\w+\)[.\d]*\w|%[%sd]?|<[^<>]*>")


def catalogue_path(language: str) -> Path:
    return ROOT / "icehouse" / "locale" / language / "LC_MESSAGES" / "django.po"


def collect(root: Path = ROOT) -> polib.POFile:
    """Every marked string, in the order of the files that hold them."""
    paths = sorted(
        path.relative_to(root).as_posix() for glob in _SOURCES for path in root.glob(glob)
    )
    with TemporaryDirectory() as folder:
        for path in paths:
            text = (root / path).read_text("utf-8")
            as_python = Path(folder, path)
            as_python.parent.mkdir(parents=True, exist_ok=True)
            as_python.write_text(text if path.endswith(".py") else templatize(text, path), "utf-8")
        command = [
            "xgettext",
            "--language=Python",
            "--from-code=UTF-8",
            "--add-comments=Translators",
            "--add-location=file",
            "--no-wrap",
            "--output=-",
            *(f"--keyword={keyword}" for keyword in _KEYWORDS),
            *paths,
        ]
        return polib.pofile(subprocess.check_output(command, cwd=folder, encoding="utf-8"))


def merge(strings: polib.POFile, old: polib.POFile, language: str) -> polib.POFile:
    """A catalogue of exactly these strings, with whatever translations the old one had of them."""
    known = {_key(entry): entry for entry in old}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = (
        "Model-written, and not reviewed by native speakers: see docs/translating.md."
    )
    catalogue.metadata = {
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": PLURAL_RULES[language],
    }
    for entry in copy.deepcopy(list(strings)):
        if before := known.get(_key(entry)):
            entry.msgstr, entry.msgstr_plural = before.msgstr, before.msgstr_plural
            entry.tcomment = before.tcomment
            entry.flags += ["fuzzy"] if before.fuzzy else []
        elif entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(_form_count(language)), "")
        catalogue.append(entry)
    return catalogue


def faults(strings: polib.POFile, catalogue: polib.POFile, language: str) -> Iterator[str]:
    """Each way in which a catalogue is not a whole and usable translation of these strings."""
    if catalogue.metadata.get("Plural-Forms") != PLURAL_RULES[language]:
        yield "wrong rule for plurals"
    wanted = {_key(entry) for entry in strings}
    present = {_key(entry) for entry in catalogue}
    for entry in strings:
        if _key(entry) not in present:
            yield f"missing: {entry.msgid}"
    for entry in catalogue:
        if entry.obsolete or _key(entry) not in wanted:
            yield f"obsolete: {entry.msgid}"
        elif fault := _fault(entry, language):
            yield f"{fault}: {entry.msgid}"


def _fault(entry: polib.POEntry, language: str) -> str | None:
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy:
        return "fuzzy"
    if not any(forms):
        return "missing"
    if entry.msgid_plural and (len(forms) != _form_count(language) or not all(forms)):
        return "wrong number of plural forms"
    # The first form may follow the English singular, which can spell its number out.
    first, *others = map(_blanks, forms)
    general = _blanks(entry.msgid_plural or entry.msgid)
    if first not in (general, _blanks(entry.msgid)) or any(other != general for other in others):
        return "blanks or tags differ"
    return None


def _blanks(text: str) -> list[str]:
    return sorted(_BLANK.findall(text))


def _form_count(language: str) -> int:
    return int(re.findall(r"nplurals=(\d)", PLURAL_RULES[language])[0])


def _key(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def _update(strings: polib.POFile, language: str) -> bool:
    """Rewrite one language's two files, and say whether the language is complete."""
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    catalogue = merge(strings, old, language)
    path.write_bytes(str(catalogue).encode())
    path.with_suffix(".mo").write_bytes(catalogue.to_binary())
    found = list(faults(strings, catalogue, language))
    print(f"{path.relative_to(ROOT)}: {len(catalogue)} strings, {len(found)} to do")
    for fault in found:
        print(f"  {fault}")
    return not found


def _main(languages: list[str]) -> None:
    if unknown := set(languages) - set(PLURAL_RULES):
        sys.exit(f"No rule for plurals in {', '.join(sorted(unknown))}: see docs/translating.md.")
    if not shutil.which("xgettext"):
        sys.exit("Collecting strings needs GNU gettext. On Debian: sudo apt install gettext")
    strings = collect()
    complete = [_update(strings, language) for language in languages or PLURAL_RULES]
    sys.exit(0 if all(complete) else 1)


if __name__ == "__main__":
    _main(sys.argv[1:])
