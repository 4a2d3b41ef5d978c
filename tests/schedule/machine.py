"""Stand-ins for each scheduler's program, and for the desktop."""

import json
import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

ODD = 'it\'s 100% "déjà" %h \\n $HOME ${x};'
OWN_LINES = b"MAILTO=me\r\n# caf\xe9 \n\n0 1 * * * backup \\%d  \n"

# Like the real ones, `enable` makes the link that the timer asks for, and `start` runs the job.
_START = f"{sys.executable} {__file__}"
PROGRAMS = {
    "systemd": {
        "systemctl": f"""units=$(/bin/cat "$bin/config" 2>&- || echo "$HOME/.config")/systemd/user
        case "$2 $3" in
            show-environment*) echo "FROM=systemd"; /bin/cat "$bin/manager-variables";;
            "show -p") echo "UnitPath=$units.control /run/systemd/user.control $units";;
            enable*) wants=$units/$(/usr/bin/sed -n 's/^WantedBy=//p' "$units/$4").wants
                /bin/mkdir -p "$wants"; /bin/ln -sf "$units/$4" "$wants";;
            is-enabled*) [ -e "$units/timers.target.wants/$3" ];;
            start*.service) [ -e "$bin/deaf" ] || {_START} "$units/$3";;
        esac""",
        "busctl": '/bin/cat "$bin/daemon-runs"',
    },
    "launchd": {
        "launchctl": f"""case $1 in
            enable) /bin/rm -f "$bin/disabled";;
            bootstrap) [ ! -e "$bin/disabled" ] && : > "$bin/$(/usr/bin/basename "$3" .plist)";;
            bootout) /bin/rm "$bin/${{2##*/}}";;
            print) [ -e "$bin/${{2##*/}}" ];;
            kickstart) agent=$HOME/Library/LaunchAgents/${{2##*/}}.plist
                [ -e "$bin/deaf" ] || {_START} "$agent" || :;;
        esac""",
        "crontab": '[ ! -e "$tab" ] || /bin/cat "$tab"',
    },
    "cron": {
        "crontab": """case $1 in
            -l) [ -e "$tab" ] || { echo "no crontab for you" >&2; exit 1; }; /bin/cat "$tab";;
            -) /bin/cat > "$tab";;
        esac"""
    },
}


class Machine:
    """A PATH of stand-ins. Each logs its arguments, and fails if they hold the words in `fail`."""

    def __init__(self, folder):
        self.folder = folder
        self.crontab, self.log, self.fail = (folder / name for name in ("tab", "log", "fail"))
        self.processes = {"cmdline": [[b"/usr/sbin/cron", b"-f"]], "environ": []}
        self.platform = "linux"
        folder.mkdir()
        self.log.touch()
        self.fail.write_text("nothing fails\n")
        self.desktop(daemon=True)
        for notifier in ("notify-send", "osascript"):
            self.add(
                notifier,
                'for text; do :; done; printf \'%s\\n\' "env $FROM" "shown $text" >> "$log"',
            )

    def add(self, name, body):
        (self.folder / name).write_text(
            f"""#!/bin/sh
            bin={self.folder} log={self.log} tab={self.crontab}
            printf '%s\\n' "{name} $*" >> "$log"
            read -r word < {self.fail}
            case "{name} $* " in *"$word "*) echo "it broke" >&2; exit 1;; esac
            {body}
            """
        )
        (self.folder / name).chmod(0o755)

    def has(self, scheduler):
        for name, body in PROGRAMS[scheduler].items():
            self.add(name, body)
        self.platform = "darwin" if scheduler == "launchd" else "linux"

    def desktop(self, *, daemon, variables=""):
        """Set whether a notification daemon runs, and what systemd has been told."""
        (self.folder / "daemon-runs").write_text(f"b {json.dumps(daemon)}\n")
        (self.folder / "manager-variables").write_text(variables)

    def ignores_start(self):
        (self.folder / "deaf").touch()

    def calls(self, program):
        lines = self.log.read_text().splitlines()
        return [line.removeprefix(program).strip() for line in lines if line.startswith(program)]

    def state(self):
        """Return every file and link that a job could leave, and the crontab."""
        paths = Path(os.environ["HOME"]).rglob("*")
        files = {p: p.exists() and p.read_bytes() for p in paths if not p.is_dir()}
        return files, self.crontab.read_bytes() if self.crontab.exists() else b""


def command_in(path):
    """Return the command of a service or an agent, read as its scheduler would read it."""
    if path.suffix == ".plist":
        agent = plistlib.loads(path.read_bytes())
        variables = map("=".join, agent.get("EnvironmentVariables", {}).items())
        return ["/usr/bin/env", *variables, *agent["ProgramArguments"]]
    command = re.search("ExecStart=(.*)", path.read_text("utf-8"))[1]
    assert not re.search("[%$]", re.sub(r"%%|\$\$", "", command))
    return shlex.split(command.replace("%%", "%").replace("$$", "$"))


if __name__ == "__main__":
    job = Path(sys.argv[1])
    bare = {"HOME": os.environ["HOME"], "FROM": "launchd" if job.suffix == ".plist" else "systemd"}
    sys.exit(subprocess.run(command_in(job), env=bare, capture_output=True).returncode)
