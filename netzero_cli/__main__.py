"""The entry point of `netzero` and of `python -m netzero_cli`."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        # Imports make no garbage, and collecting during them would make a move a tenth slower.
        gc.disable()
        from netzero_cli.app.main import run

        gc.freeze()
        gc.enable()
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
