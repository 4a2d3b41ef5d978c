"""The daily card game Net Zero for the command line. Bot writers want `netzero_cli.api`."""

__version__ = "1.6.4"
