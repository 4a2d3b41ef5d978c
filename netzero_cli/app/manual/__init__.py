"""The generator of man/ and completions/. Run it with `python -m netzero_cli.app.manual`."""
