"""The process that `maker.generate` starts. It imports only `core`, and so starts fast."""

import json
import sys

from core.puzzle.daily import daily_puzzle
from core.puzzle.puzzle import dump

if __name__ == "__main__":
    sys.stdout.write(dump(daily_puzzle(*json.load(sys.stdin))))
