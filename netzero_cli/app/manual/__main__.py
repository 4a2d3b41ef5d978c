"""Write man/, completions/ and docs/json.md afresh, in the current folder."""

from pathlib import Path

from netzero_cli.app.manual import layout, schemas
from netzero_cli.app.manual.completions import FILE_NAMES, SCRIPTS
from netzero_cli.app.manual.pages import all_pages
from netzero_cli.app.root import netzero


def generated_files() -> dict[str, str]:
    pages = {
        f"man/man{page.number}/{page.name}.{page.number}": layout.as_roff(page)
        for page in all_pages(netzero)
    }
    scripts = {f"completions/{name}": SCRIPTS[shell] for shell, name in FILE_NAMES.items()}
    return pages | scripts | {"docs/json.md": schemas.markdown()}


def main() -> None:
    for outdated in Path().glob("man/man?/netzero*"):
        outdated.unlink()
    for name, text in generated_files().items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
