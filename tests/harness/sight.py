"""What a player makes of their English screens and their last toast. They know nothing else."""

import re

_FITS = re.compile(
    r"^(?:Play|.*answer with|.*: play|.*add to it with|.*add a) (.*?)(?:,? or pass)?$", re.MULTILINE
)
_NO_WAY_TO_PLAY = ("You need", "With two players", "Draw ", "That move")
TOO_EARLY = ("One moment", "being redrawn", "Waiting for")


def has_button(message, label):
    return any(label in button.label for button in message.buttons)


def shows_hand_alone(panel):
    return "the board says when to play" in panel.text


def board_beside(panel):
    if panel.receiver is None:
        return None
    messages = reversed(panel.chat.messages.values())
    return next(
        (m for m in messages if m.thread == panel.thread and has_button(m, "My hand")), None
    )


def names_as_mover(board, user):
    return board is not None and f"▶️ {user.name} ·" in board.text


def is_on_turn(panel):
    """By the panel, or by the board where the panel leaves that to it."""
    if panel is None:
        return False
    if shows_hand_alone(panel):
        return names_as_mover(board_beside(panel), panel.receiver)
    return "Your turn" in panel.text


def lit(panel):
    return [button for button in panel.buttons if button.style == "success"]


def cards_on(panel):
    return [
        b
        for b in panel.buttons
        if re.match("(?:[▸✓] )*[🍃❤🌰🔔♠♥♦♣🃏]", b.label) and b.style != "primary"
    ]


def is_mid_turn(toast):
    return toast.startswith(("Picked", "Which card")) or "Play it or pass" in toast


def next_tap(panel, rng, toast=""):
    """Play a card that fits if there is one, with one of its choices where they are shown."""
    if shows_hand_alone(panel):
        return _tap_by_board(panel, board_beside(panel).text, toast, rng)
    choices = [b for b in panel.buttons if b.style == "primary"]
    if cards := lit(panel):
        if has_button(panel, "Back"):
            return rng.choice(cards + choices)
        card = rng.choice(cards)
        name = card.label.removeprefix("▸ ").partition(" ×")[0]
        return rng.choice([b for b in choices if b.label.startswith(name + " ")] or [card])
    if choices:
        return rng.choice(choices)
    return next(b for b in panel.buttons if b.label.startswith(("Draw", "Take", "Pass")))


def _tap_by_board(panel, board, toast, rng):
    if "Which card does" in panel.text:
        return rng.choice([b for b in panel.buttons if b.style == "primary"])
    if "Play it or pass" in toast:
        return panel.button("Play")
    # Without Play, the hand shows that the picks were played and only that toast was lost.
    if toast.startswith("Picked") and has_button(panel, "Play"):
        return _go_on(panel, board, toast, rng)
    fitting = [card for card in cards_on(panel) if _fits(card.label, board)]
    if not fitting or toast.startswith(_NO_WAY_TO_PLAY):
        return panel.button("Pass" if re.search("Miss |or pass", board) else "Draw")
    card = rng.choice(fitting)
    is_the_only_one = [_rank(each.label) for each in fitting].count(_rank(card.label)) == 1
    return rng.choice((is_the_only_one and _requests(panel, board, card.label)) or [card])


def _go_on(panel, board, toast, rng):
    picked, _, ways = toast.removeprefix("Picked ").partition(". Now ")
    taps = [b for b in cards_on(panel) if re.search(rf"{re.escape(b.label)}(,| or|\.)", ways)]
    if "ask for" in ways:
        taps += _requests(panel, board, picked.split(", ")[-1])
    if "tap Play" in ways:
        taps += [panel.button("Play")]
    if not taps and has_button(panel, "More"):
        return panel.button("More")
    return rng.choice(taps or [panel.button("Back" if has_button(panel, "Back") else "Play")])


def _requests(panel, board, card):
    """One that asks for the suit in force would be refused where an Ace must change it."""
    if "⚠️" in board:
        return []
    in_force = re.search(r"Asked for (\S+)|On the pile: (\S+)(?!.*Asked)", board, re.DOTALL)
    suit = (in_force[1] or in_force[2]).rstrip(":")
    return [
        b for b in panel.buttons if b.label.startswith(_rank(card) + "→") and suit not in b.label
    ]


def _rank(label):
    return label.partition(" ×")[0].split(" ")[-1]


def _fits(label, board):
    line = _FITS.search(board.partition("On the pile")[2].partition("\n\n")[0])
    words = re.split(r", or cancel it with |, | or ", line[1]) if line else []
    suit, rank = label.split(" ")[0], _rank(label)
    return bool({suit, rank, rank + suit, "any card"} & set(words))
