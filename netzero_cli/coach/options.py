"""Options that several of the coach's commands have."""

import click

SAMPLES = click.option(
    "--samples",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Tables that the coach tries each move on. Four times as many halve the margin.",
)
