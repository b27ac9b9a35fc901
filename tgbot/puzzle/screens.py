"""A puzzle in the private chat, and its notice in a group."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from core.cards import Card
from core.game import Game
from core.moves import Draw, Play, TurnMove
from core.puzzle.moves import DEFENDER, SOLVER, after
from core.puzzle.puzzle import Exchange
from core.state import State
from core.variants import VARIANTS
from core.views import PublicView, player_view, public_view
from ladder.puzzles.attempts import Progress
from ladder.puzzles.daily import PuzzleInfo, day_of, next_day_begins
from ladder.puzzles.solvers import Solvers
from tgbot.delivery.screens import Button, Picture, Screen, rows_of
from tgbot.language import Language, speak
from tgbot.language.cards import card_list
from tgbot.language.text import bold, join, lines, moment, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.puzzle import actions
from tgbot.table.screens.panels import toasts
from tgbot.table.screens.panels.move_buttons import MoveButtons, Targets
from tgbot.wording.position import position_picture
from tgbot.wording.sharing import Shared, share_button
from tgbot.wording.situation import situation
from tgbot.wording.story import play_label, story


def private(progress: Progress, now: datetime, language: Language) -> Screen:
    return _ending(progress, now, language) if progress.is_over else _turn(progress, language)


def variants(language: Language) -> Screen:
    buttons = [Button(variant_name(v, language), actions.OpenPuzzle(v)) for v in VARIANTS]
    text = language.say("Each variant has its own puzzle of the day. Which one?")
    return Screen("🧩 " + text, rows_of(buttons, 3))


def in_group(solvers: Solvers) -> Screen:
    """The position as it is set, and no move of anyone's."""
    info, language = solvers.info, speak(solvers.language)
    start = info.puzzle.start
    text = paragraphs(
        lines(_heading(info, language), bold(_task(info.puzzle.moves, language))),
        None if solvers.pictures else in_words(start, language),
        _who_solved(solvers, language),
    )
    button = Button("🧩 " + language.say("Solve it in private"), actions.OpenPuzzle(info.variant))
    return Screen(text, [[button]], _picture(start, language) if solvers.pictures else None)


def in_words(state: State, language: Language) -> str:
    """What the picture shows, for those who cannot see it."""
    say, deck = language.say, state.table.rules.deck
    hand, rival = (card_list(deck.sort(cards), deck, language) for cards in state.hands)
    stock = card_list(state.stock, deck, language)
    return lines(
        say("You hold {cards}", cards=hand) if hand else None,
        f"{say('Computer')}: {rival}" if rival else None,
        say("Stock, top first: {cards}", cards=stock) if stock else None,
        situation(public_view(Game(state)), language),
    )


def _turn(progress: Progress, language: Language) -> Screen:
    say, info, view, draft = language.say, progress.info, progress.view, progress.draft
    left = info.puzzle.moves - len(progress.exchanges)
    if progress.exchanges:
        above = lines(_heading(info, language), _last_exchange(progress, language))
        goal = language.count("{n} move left", "{n} moves left", left)
    else:
        above = lines(_heading(info, language), _terms(progress, language))
        goal = _task(left, language)
    text = paragraphs(
        above,
        lines(
            situation(view.public, language),
            bold(f"▶️ {say('Your turn')} · {goal}"),
            toasts.picked(view, draft, language, lights_cards=True),
        ),
    )
    at = info.id, progress.step
    targets = Targets(
        partial(actions.Pick, *at),
        partial(actions.PlayPicked, *at),
        partial(actions.Back, *at),
        actions.DrawCard(*at),
        actions.PassTurn(*at),
    )
    buttons = MoveButtons(view, draft, language, targets)
    aside = [
        Button(say("Rules"), actions.ShowPuzzleRules(info.variant)),
        Button(say("As text"), actions.ShowAsText(*at)),
    ]
    if not progress.exchanges:
        aside.append(Button(say("Variant"), actions.ListPuzzles()))
    keyboard = [*buttons.rows(), buttons.main(), [] if draft else aside]
    return Screen(text, keyboard, _picture(progress.game.state, language))


def _terms(progress: Progress, language: Language) -> str:
    """What a wrong move costs, before the first is made."""
    say = language.say
    if progress.solved is not None:
        return say("This try is just for practice.")
    if progress.is_late:
        stake = say("One wrong move ends the try.")
    elif not progress.counts:
        stake = say("One wrong move ends the try. Your streak is settled for this day.")
    elif progress.streak:
        stake = say("One wrong move ends the try, and your streak of {n}.", n=progress.streak)
    else:
        stake = say("One wrong move ends the try.")
    return join(" ", [say("A draw or a pass is a move too. Makaó is called for you."), stake])


def _ending(progress: Progress, now: datetime, language: Language) -> Screen:
    say, info, puzzle = language.say, progress.info, progress.info.puzzle
    keyboard = [[Button(say("Another variant"), actions.ListPuzzles())]]
    if progress.exchanges[-1].answer.wins:
        verdict = lines(
            bold("✅ " + say("Solved! You are out first.")),
            _told(puzzle.start, progress.exchanges, language),
        )
        picture = _picture(progress.game.state, language)
        if progress.solved:
            keyboard[0].append(share_button(Shared.PUZZLE, info.id, language))
    else:
        solution = puzzle.follow(puzzle.solution)
        verdict = paragraphs(
            lines(
                _last_exchange(progress, language),
                bold("❌ " + say("Against the best defence, that does not get you out in time.")),
            ),
            lines(bold(say("The solution")), _told(puzzle.start, solution, language)),
        )
        first = solution[0].move
        picture = _picture(puzzle.start, language, first.cards if isinstance(first, Play) else ())
        again = actions.TryAgain(info.id, progress.step)
        keyboard[0].insert(0, Button("🔁 " + say("Try again"), again))
    if info.day < day_of(now):
        keyboard.append([Button("🧩 " + say("Today’s puzzle"), actions.OpenPuzzle(info.variant))])
        coming = None
    else:
        midnight = moment(next_day_begins(now), "00:00 UTC", "wt")
        coming = say("Next puzzle: {time}", time=midnight)
    text = paragraphs(_heading(info, language), verdict, lines(_streak(progress, language), coming))
    return Screen(text, keyboard, picture)


def _streak(progress: Progress, language: Language) -> str:
    days = language.count("Streak: {n} day", "Streak: {n} days", progress.streak)
    if progress.is_late:
        days += " · " + language.say("this puzzle is too old to count")
    elif not (progress.counts and progress.is_first_try):
        days += " · " + language.say("only the first try of a day counts")
    return "🔥 " * bool(progress.streak) + days


def _heading(info: PuzzleInfo, language: Language) -> str:
    title = bold("🧩 " + language.say("Daily puzzle"))
    return join(" · ", [title, variant_name(info.variant, language), language.day(info.day)])


def _task(moves: int, language: Language) -> str:
    return language.count("Go out first in {n} move", "Go out first in {n} moves", moves)


def _picture(state: State, language: Language, marked: Collection[Card] = ()) -> Picture:
    view, rival = player_view(Game(state), SOLVER), (DEFENDER, language.say("Computer"))
    return position_picture(view, language, rival=rival, marked=marked)


def _last_exchange(progress: Progress, language: Language) -> str:
    *earlier, last = progress.exchanges
    before = earlier[-1].state if earlier else progress.info.puzzle.start
    return _told(before, [last], language, first=len(progress.exchanges))


def _told(state: State, exchanges: Collection[Exchange], language: Language, first: int = 1) -> str:
    """A numbered line for each move, with the defence's answer."""
    told = []
    for number, (move, answer, defended) in enumerate(exchanges, first):
        moved, view = public_view(Game(after(state, move))), public_view(Game(defended))
        reply = None
        if answer.defence and (events := len(view.history) - len(moved.history)):
            names = ["", language.say("Computer")]
            reply = story(view, names, language, most=events)
        own = bold(_move_label(move, moved, language))
        told.append(
            join(" · ", [join(" ", [f"{number}.", own]), *(reply.split("\n") if reply else [])])
        )
        state = defended
    return lines(*told)


def _move_label(move: TurnMove, view: PublicView, language: Language) -> str:
    if isinstance(move, Play):
        return play_label(move, view, language)
    return language.say_as("a card", "Draw") if isinstance(move, Draw) else language.say("Pass")


def _who_solved(solvers: Solvers, language: Language) -> str:
    if not solvers.total:
        return language.say("Nobody here has solved it yet.")
    names = told_apart([language.name(name) for name, _ in solvers.first])
    named = [
        name if variant == solvers.info.variant else f"{name} ({variant_name(variant, language)})"
        for name, (_, variant) in zip(names, solvers.first, strict=True)
    ]
    more = f" +{solvers.total - len(named)}" if solvers.total > len(named) else ""
    return "✅ " + language.say("Solved by {names}", names=", ".join(named) + more)
