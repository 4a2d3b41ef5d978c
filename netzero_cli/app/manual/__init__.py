"""Man pages, completions and JSON schemas. `python -m netzero_cli.app.manual` writes the files."""
