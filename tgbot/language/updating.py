"""Writes a catalogue so that it changes only where the messages do."""

from collections.abc import Iterable
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import generate_po, read_po

# Babel's own header has dates, and placeholders for names and addresses.
_HEADER = r"""{comment}
msgid ""
msgstr ""
"Project-Id-Version: makao-bot\n"
"Language: {code}\n"
"Plural-Forms: {plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def update(path: Path, messages: Iterable[Message]) -> int:
    """Keep the translations of these messages, drop the rest, and count those still to do."""
    catalogue = _open(path)
    entries = [_entry(each, catalogue) for each in messages if each.id]
    for each in list(catalogue):
        catalogue.delete(each.id, each.context)
    for each in sorted(entries, key=_position):
        catalogue[each.id] = each
    header = _HEADER.format(
        comment=catalogue.header_comment, code=path.stem, plural_forms=catalogue.plural_forms
    )
    body = "".join(generate_po(catalogue, omit_header=True, ignore_obsolete=True, width=100))
    path.write_bytes(f"{header}{body.strip()}\n".encode())
    return sum(each.fuzzy or not each.string or not all(each.string) for each in entries)


def _open(path: Path) -> Catalog:
    if path.exists():
        with path.open("rb") as file:
            return read_po(file, abort_invalid=True)
    # A region would never be chosen: only the language of a player's tag is looked at.
    if not path.stem.isalpha() or not path.stem.islower():
        raise UnknownLocaleError(path.stem)
    locale = Locale.parse(path.stem)
    return Catalog(locale, header_comment=f"# Makaó in {locale.english_name}.")


def _entry(message: Message, catalogue: Catalog) -> Message:
    entry = catalogue.get(message.id, message.context)
    if entry is None or entry.id != message.id:
        entry = Message(message.id, context=message.context)
    entry.locations = message.locations
    return entry


def _position(message: Message) -> tuple[str, str, str]:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return message.locations[0][0], english.casefold(), message.context or ""
