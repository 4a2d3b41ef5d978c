"""The options that every command which is run daily has."""

import click

NOTIFY = click.option(
    "--notify", is_flag=True, help="Show a desktop notification in place of the line."
)
UNINSTALL = click.option("--uninstall", is_flag=True, help="Remove what --install set up.")
SCHEDULE_DRY_RUN = click.option(
    "--dry-run", is_flag=True, help="Only show what those two would change."
)

SCHEDULE_FILES = {
    "~/Library/LaunchAgents/netzero-*.plist": "What --install writes on macOS.",
    "$XDG_CONFIG_HOME/systemd/user/netzero-*": "What it writes for systemd; by default under "
    "~/.config. With neither, it writes a marked block in your crontab.",
}
