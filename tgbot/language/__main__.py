"""`python -m tgbot.language CODE…` brings catalogues in line with the source, or starts them."""

import sys

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tgbot.language.catalogue import CODES, ENGLISH, catalogue_file
from tgbot.language.extraction import extract


def update(code: str) -> None:
    path = catalogue_file(code)
    catalogue = Catalog(code, project="makao-bot", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(extract(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, sort_by_file=True)
    print(f"{path.name}: {sum(not m.string or not all(m.string) for m in catalogue)} to translate")


if __name__ == "__main__":
    for each in sys.argv[1:] or [code for code in CODES if code != ENGLISH]:
        update(each)
