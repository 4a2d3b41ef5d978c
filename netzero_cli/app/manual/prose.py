"""The parts of the manual that the Click tree does not hold."""

DATE = "2027-01-01"  # of this version; a fixed date keeps the pages reproducible

EXIT_STATUS = {
    "0": "Done. A lost game counts as done.",
    "1": "A file, the system or an outside bot failed.",
    "2": "The command line cannot be understood.",
    "3": "Understood, but the game does not allow it; for remind --check, no game is due.",
    "130": "Interrupted with Ctrl-C.",
    "141": "The output was a pipe, and its reader had gone.",
}

# By the option that each variable stands in for.
ENVIRONMENT = {
    "date": {"NETZERO_DATE": "As --date. A flag beats its variable; an empty variable is unset."},
    "league": {"NETZERO_LEAGUE": "As --league."},
    "table": {"NETZERO_TABLE": "As --table."},
    "player": {"NETZERO_PLAYER": "As --player."},
    "home": {
        "NETZERO_HOME": "As --home.",
        "XDG_DATA_HOME": "The default home is $XDG_DATA_HOME/netzero, else "
        "~/.local/share/netzero. On macOS and Windows it is the usual application folder.",
    },
    "plain": {"NETZERO_PLAIN": "As --plain, unless it is 0, false, no or off."},
    "color": {
        "NO_COLOR, FORCE_COLOR": "Turn colour off or on, unless --color says always or never.",
        "TERM": "If it is dumb, there is no colour.",
        "COLUMNS": "The width to fit, in place of the terminal's.",
    },
}


# For netzero-files(5): each section's paragraphs. One that has line breaks is shown as it is.
FORMATS = {
    "DESCRIPTION": [
        "Every file is TOML with a format key: 2 for a league, else 1. It may be 64 KiB; a "
        "league may be 16 MiB, and its .undo file 33 MiB. It is written to a temporary file, "
        "synced and renamed, under a lock on its folder.",
        "A byte-order mark, CRLF, UTF-16 with its mark, comments, keys and values in any letter "
        "case and spaces around values all read as the clean file does. Keys of your own "
        "survive a rewrite; comments do not. A file that is empty, damaged or of a newer "
        "format is refused, and never overwritten. But an empty --file is a game not yet dealt.",
    ],
    "A GAME": [
        "format = 1\ndate = 2026-12-25\nplayed_at = 2026-12-25T09:14:03-06:00\n"
        'moves = ["draw", "swap 6C"]',
        "The date and up to three moves are the whole game; the rest is replayed from them. "
        "played_at, the time of the deal or the latest move, is the only optional key. In "
        "HOME/games the date must agree with the file's name, and files not named "
        "YYYY-MM-DD.toml are ignored.",
    ],
    "THE WEBSITE'S RECORD": [
        "format = 1\ndate = 2026-12-25\nplayed = 61\nwins = 19\npure_count = 4\n"
        "current_streak = 2\nbest_streak = 5",
        "date is the day of the import, in Chicago. earlier, which is optional, lists the "
        "earlier imports, with the same keys. Deleting the file undoes every import.",
    ],
    "A LEAGUE": [
        'format = 2\nsender_count = 1\nrenames = [["Ola N", "Ola"]]\n\n[[senders]]\n'
        'name = "Ola N"\naccounts = ["telegram:user7"]\nresults = ["2026-12-25 -3 2nd"]',
        "A sender is a chat name or an account, and needs only name and results. sender_count must "
        "agree with those that follow. renames holds each old and new name, in order: senders who "
        "end with the same name are one person.",
        "second_results were posted for a day that had a result. removed = true hides the person, "
        "and removed_results those results. chat_name is the name in the chat, if it is not name. "
        "namesake = true says that another account had that name first. imported lists the "
        "decisions that came from other homes, so that none comes twice. removal_order numbers "
        "the removed_results of each day, for --undo. The sender Me (in a chat) holds what was "
        "posted as Me, and is part of You unless it is renamed.",
        "edited_away lists results that an edited message has replaced. The league's .undo file, "
        "in format 1, holds two whole leagues, before and after. It is safe to delete.",
        "Format 1 had people in place of senders. It is read as it is, and becomes format 2 at the "
        "next change.",
    ],
    "A BLACKJACK PLAYER": [
        'format = 1\nname = "Ada"\nphone = "555-0100"\nbalance = 1037.5\nbet = 25\n'
        'phase = "playing"\ndays = [{ date = 2026-12-25, name = "Ada", net = 37.5 }]\n\n'
        '[hand]\nbet = 25\ncards = ["10S", "6H"]\ndealer = ["KD"]\nphase = "playing"\n'
        "doubled = false\ninsured = false",
        "phone, bet and hand are optional, and so are the counts restarts and hands. own_settings "
        "= true says that they have played under a table.toml, so that its loss can be seen. An "
        "older file may have spellings: pairs of a name as it is written there and the real one.",
        "days holds the last seven days played. The hand's phase "
        "is insurance, playing or settled; the player's is the same, with betting for settled or "
        "no hand. The dealer's face-down card is not stored: it is picked when it is turned over.",
    ],
    "A PLAYER WHO HAS LEFT": [
        'format = 1\ndays = [{ date = 2026-12-25, name = "Ada", net = 37.5 }]',
        "days holds their closed days, and may be empty.",
    ],
    "A BLACKJACK TABLE": [
        'format = 1\nmax_bet = 100\ntimezone = "America/Chicago"\nnaturals = "house"',
        "max_bet is optional. Without this file, an older table has the other two values above.",
    ],
    "SEATS": [
        'format = 1\ntable = "/srv/club"\nregistered_at = "/srv/club"\n'
        'players = ["player-0123456789abcdef"]',
        "players has this home's player at each table. table is the default table, if one was "
        "chosen with blackjack use. registered_at is the table where this home last registered. "
        "Both are optional.",
    ],
    "A DAILY JOB'S LAST RUN": [
        "format = 1\ninstalled_at = 2026-12-20T09:00:00-06:00\n"
        "ran_at = 2026-12-25T19:30:00-06:00\nshown = true",
        "shown says whether that run showed a notification. problem says what went wrong, if "
        "anything did. greeting is the first notification, while --install waits for it. "
        "had_folder says that its home or table has existed. All are optional, and the file is "
        "safe to delete.",
    ],
}
