"""Looking at what an import has done."""

from tests.harness import netzero


def counts(report):
    return report["added"], report["advanced"], report["unchanged"]


def moves_by_day():
    return {game["date"][-2:]: game["moves"] for game in netzero("history --json").json["games"]}
