"""Running a command every day through cron, systemd or launchd, and finding what stops it."""
