"""What several of the coach's commands share: an option, and the files that they use."""

import click

SAMPLES = click.option(
    "--samples",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="How many tables the coach tries each move on.",
)

CACHE_FILES = {
    "CACHE/netzero/reviews/": "Reviews already worked out; safe to delete. CACHE is "
    "$XDG_CACHE_HOME, else ~/.cache, ~/Library/Caches on macOS or %LOCALAPPDATA% on Windows."
}
