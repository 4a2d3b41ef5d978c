"""Practice at a prompt. Nothing here saves a game."""

import sys
from datetime import date
from random import SystemRandom

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import ask, until_quit
from netzero_cli.coach import text
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.habits import Mistake, mistakes
from netzero_cli.coach.engine.review import Decision
from netzero_cli.coach.past_games import finished_games, review_games
from netzero_cli.daily import how_to_play, rounds_text
from netzero_cli.daily import text as game_text
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.interactive import ask_for_move, menu
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import deal
from netzero_cli.dates import FIRST_YEAR
from netzero_cli.errors import NotFinished
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import chance, count, long_date

_FIRST_DAILY_GAME = date(2026, 1, 1)  # an earlier day is nobody's daily game, so it spoils none
_GAMES_TO_SEARCH = 30
_MISTAKES_TO_ASK = 10


def practise_games(app: AppContext) -> None:
    day = app.named_day or _random_day()
    if day >= app.now.date():
        _require_already_finished(app)
    with until_quit(list):
        while True:
            _practise(app.screen(), day)
            if ask("Another game? [Y/n]").lower() not in ("", "y", "yes"):
                return
            day = _random_day()
            terminal.write([""])


def practise_mistakes(app: AppContext) -> None:
    games, _ = finished_games(app, _GAMES_TO_SEARCH)
    reviews = review_games(app, games)
    questions = mistakes(reviews)[:_MISTAKES_TO_ASK]
    screen = app.screen()
    if not questions:
        where = f"in your last {count(len(reviews), 'game')}" if reviews else "yet: finish a game"
        terminal.write(screen.wrap(f"There are no mistakes to practise {where}.", indent=""))
        return
    answers: list[bool] = []

    def score() -> Lines:
        return screen.wrap(f"You got {sum(answers)} of {len(answers)} right.") if answers else []

    with until_quit(score):
        for number, mistake in enumerate(questions, start=1):
            if answers and sys.stdin.isatty():  # or the next position would push the lesson away
                ask("Press Enter for the next one (q to quit):")
                terminal.write([""])
            answers.append(_retry(screen, mistake, f"mistake {number} of {len(questions)}"))
        terminal.write(score())


def _random_day() -> date:
    days = range(date(FIRST_YEAR, 1, 1).toordinal(), _FIRST_DAILY_GAME.toordinal())
    return date.fromordinal(SystemRandom().choice(days))


def _require_already_finished(app: AppContext) -> None:
    game = load_game(app)
    if game.view is None or game.view.result is None:
        raise NotFinished(
            f"Practising {game.day} would spoil its game, which you have not finished.",
            "To play it:",
            INDENT + game.screen.command("play"),
            "Or practise on a random day:",
            INDENT + "netzero practice",
        )


def _practise(screen: Screen, day: date) -> None:
    """Play one game. Each round is told in a paragraph, to leave room for the coach."""
    table = deal(day)
    view = table.view()
    news = paragraphs(
        screen.heading("Net Zero", long_date(day), "practice, not saved"),
        game_text.welcome(screen, view),
        screen.wrap(how_to_play.RULE_OF_THUMB),
    )
    cards = game_text.cards
    while view.result is None:
        terminal.write(paragraphs(news, cards(screen, view), menu(screen, view)))
        move = ask_for_move(screen, view)
        analysis = Analysis(view)
        table = table.play(move)
        view = table.view()
        terminal.write([""])
        last_round = rounds_text.rounds(screen, view, [len(view.moves)], in_words=True)
        news = paragraphs(_feedback(screen, analysis, move), last_round)
        # After a mistake, the table of odds takes the room of the drawn cards.
        cards = text.position if analysis.hint.is_mistake(move) else game_text.cards
    terminal.write(paragraphs(news, rounds_text.showdown(screen, view)))


def _feedback(screen: Screen, analysis: Analysis, move: Move) -> Lines:
    decision = Decision.of(move, analysis.hint)
    yours, best = chance(decision.win), chance(decision.best_win)
    if text.is_almost_lost(decision.best_win):
        return screen.wrap("No move had a real chance of winning there.")
    if decision.is_mistake:
        verdict = screen.paint(f"Better was {decision.best}:", "bold")
        chances = "by less than a point." if best == yours else f"{best} against your {yours}."
        return screen.wrap(f"{verdict} {chances}") + text.table(screen, analysis)
    verdict = "The best move" if move == decision.best else "As good as the best move"
    return screen.wrap(f"{screen.paint(verdict, 'good')}, and it wins {yours} of games.")


def _retry(screen: Screen, mistake: Mistake, title: str) -> bool:
    """Ask for a move in a position where the player went wrong. Return whether it was right."""
    view = mistake.position
    terminal.write(
        paragraphs(
            screen.heading("Net Zero", long_date(view.date), f"round {view.round}", title),
            game_text.story(screen, view, recap=True),
            game_text.cards(screen, view),
            menu(screen, view),
        )
    )
    move = ask_for_move(screen, view)
    analysis = Analysis(view)
    right = not analysis.hint.is_mistake(move)
    verdict = screen.paint("Right.", "good") if right else screen.paint("Not the best.", "bold")
    lesson = text.figures(screen, analysis)
    played = screen.wrap(f"{verdict} On the day, you chose {mistake.decision.move}.")
    terminal.write(["", *paragraphs(played, lesson), *([] if sys.stdin.isatty() else [""])])
    return right
