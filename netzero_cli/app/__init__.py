"""The program as a whole: its entry point, root command, manual pages and completion scripts."""
