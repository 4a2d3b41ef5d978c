"""A game of Net Zero as text: the position, and the commands that can follow."""

from collections.abc import Sequence
from datetime import date, datetime

from netzero_cli import clock
from netzero_cli.cards import Card
from netzero_cli.daily import rounds_text
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.render.cards import drawn_card, label, side_by_side
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import listed, long_date, ordinal, short_date, signed, upcoming

NOTHING_PIPED = "Standard input is empty, so it holds no game."


class Notes:
    """The sentences that a screen adds to a game, and any commands that they offer."""

    def __init__(self, *sentences: str) -> None:
        self.sentences = list(sentences)  # each starts a line, and an empty one is left out
        self.offers: dict[str, str] = {}  # whole command lines, each with its note

    def add(self, sentence: str) -> None:
        self.sentences.append(sentence)


def game(screen: Screen, view: View, now: datetime, notes: Notes, *, recap: bool = False) -> Lines:
    """Lay out the position and what to do next, within 23 lines of 80 columns."""
    if view.result is None:
        table = position(screen, view, now, notes.sentences, recap=recap)
        return paragraphs(table, screen.commands(open_moves(view)))
    showdown = position(screen, view, now, recap=recap) + _wrapped(screen, notes.sentences)
    return paragraphs(showdown, _after_the_showdown(screen, notes))


def _after_the_showdown(screen: Screen, notes: Notes) -> Lines:
    """List the commands to run next. An offer takes the room of `review` and `stats`."""
    share = "the result, to paste"
    if notes.offers:
        return screen.whole_commands(notes.offers | {screen.command("share"): share})
    commands = {"share": share, "review": "tell skill from luck"}
    if not screen.flags.keys() & {"--date", "--file"}:  # with either, it is not the whole record
        commands["stats"] = "your record"
    return screen.commands(commands)


def not_dealt(
    screen: Screen, day: date, other_home: Lines, notes: Notes, commands: dict[str, str]
) -> Lines:
    return paragraphs(
        screen.heading("Net Zero", long_date(day), "not dealt yet"),
        other_home,
        _wrapped(screen, notes.sentences),
        screen.annotated(commands | notes.offers) if screen.can_suggest else [],
    )


def _wrapped(screen: Screen, notes: Sequence[str]) -> Lines:
    return [line for note in notes if note for line in screen.wrap(note)]


def next_deal(now: datetime, *, is_waiting: bool) -> str:
    """Say when the next deal comes, and first whether today's game `is_waiting` until then."""
    waiting = f"{now:%a} {short_date(now)} is still to play. " if is_waiting else ""
    return f"{waiting}Next deal: {upcoming(clock.next_deal(now), now)}."


def other_date(now: datetime) -> str:
    """Say why the game's date is not the one on the player's calendar, or return "" if it is."""
    here, deal = clock.on_local_clock(now), clock.next_deal(now)
    at = f"{clock.on_local_clock(deal):%H:%M}"
    if here.date() > now.date():
        return f"It is still {now:%A} in Chicago. {deal:%A}'s game comes at {at} your time."
    if here.date() < now.date():
        return f"It is already {now:%A} in Chicago. {deal:%A}'s game comes tomorrow at {at}."
    return ""


def short_status(view: View | None) -> str:
    if view is None:
        return "not dealt"
    if view.result is None:
        return f"round {view.round}: {signed(view.total)}"
    return f"{'won' if view.result.won else ordinal(view.result.place)}: {signed(view.total)}"


def position(
    screen: Screen, view: View, now: datetime, notes: Sequence[str] = (), *, recap: bool = False
) -> Lines:
    """Lay out what just happened (with `recap`, in every round), and then the cards."""
    stage = "showdown" if view.result else f"round {view.round} of {ROUNDS}"
    day, early = long_date(view.date), view.date > now.date()
    if early and not view.moves:
        notes = [f"You are early: today in Chicago is {long_date(now.date())}.", *notes]
    return paragraphs(
        screen.heading("Net Zero", f"{day} (early)" if early else day, stage),
        story(screen, view, recap=recap) + _wrapped(screen, notes),
        rounds_text.showdown(screen, view) if view.result else cards(screen, view),
    )


def open_moves(view: View) -> dict[str, str]:
    """Return the command for each legal move, with a note on what it does."""
    return {f"move {move}": outcome_of(view, move) for move in view.legal_moves}


def outcome_of(view: View, move: Move) -> str:
    total = view.total_after(move)
    if total is None:
        return "one more card"
    return f"leaves {signed(total)}" if move.card else f"stay at {signed(total)}"


def story(screen: Screen, view: View, *, recap: bool) -> Lines:
    """Describe the latest round, or with `recap` every round. Before any move, state the goal."""
    played = range(1, view.round)
    if not played:
        return welcome(screen, view)
    return rounds_text.rounds(screen, view, played if recap else played[-1:])


def welcome(screen: Screen, view: View) -> Lines:
    return [
        *screen.wrap(f"Against {listed(view.names[1:])}. Nearest zero after three moves wins."),
        *screen.wrap("Spades and clubs count plus, hearts and diamonds minus."),
    ]


def cards(screen: Screen, view: View) -> Lines:
    """Draw the player's hand and the face-up card, or describe them in words if they do not fit."""
    pile = f"{view.pile} in the pile"
    hand = _drawn_hand(screen, view)
    face_up = [drawn_card(screen, view.face_up, signed(view.face_up.value)), label("face up", pile)]
    if not screen.plain:
        in_one_row = side_by_side([*hand, label("", " "), *face_up])
        for lines in (in_one_row, side_by_side(hand) + side_by_side(face_up)):
            if screen.fits(lines):
                return lines
    held = ", ".join(_valued(screen, card) for card in view.hand)
    return [
        *screen.wrap(f"Your hand: {held}. Total: {signed(view.total)}."),
        *screen.wrap(f"Face up: {_valued(screen, view.face_up)}, with {pile}."),
    ]


def _drawn_hand(screen: Screen, view: View) -> list[Lines]:
    drawn = [drawn_card(screen, card, signed(card.value)) for card in view.hand]
    return [*drawn, label("you", screen.paint(f"= {signed(view.total)}", "bold"))]


def _valued(screen: Screen, card: Card) -> str:
    return f"{screen.card(card)} ({signed(card.value)})"
