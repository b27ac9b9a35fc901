"""`python -m tgbot.language CODE…` brings catalogues in line with the source, or starts them."""

import sys

from babel import UnknownLocaleError

from tgbot.language.catalogue import CODES, ENGLISH, catalogue_file
from tgbot.language.extraction import extract
from tgbot.language.updating import update

if __name__ == "__main__":
    messages = extract()
    for code in sys.argv[1:] or [code for code in CODES if code != ENGLISH]:
        path = catalogue_file(code)
        try:
            print(f"{path.name}: {update(path, messages)} to translate")
        except UnknownLocaleError:
            sys.exit(f"{code!r} is not a language code such as cs or de.")
