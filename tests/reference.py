"""The reference figures in tests/data."""

import csv
import json
from datetime import date
from pathlib import Path

from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.daily.rules.ranking import showdown
from netzero_cli.daily.rules.table import replay

DATA = Path(__file__).parent / "data"


def _json_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


SITE_GAMES = _json_lines("site-games.jsonl")
NETZERO_ODDS = _json_lines("netzero-odds.jsonl")
BLACKJACK_ODDS = list(csv.DictReader((DATA / "blackjack-odds.csv").read_text().splitlines()))
STATS_TEXT = (DATA / "website-stats.txt").read_text("utf-8")


def tagged(tag):
    return [game for game in SITE_GAMES if tag in game["tags"]]


def moves_of(game):
    return [played["moves"][0] for played in game["rounds"]]


def table_at(day, *moves):
    return replay(date.fromisoformat(day), map(parse_move, moves))


def result_of(*hands):
    return showdown(tuple(tuple(map(parse_card, hand.split())) for hand in hands))
