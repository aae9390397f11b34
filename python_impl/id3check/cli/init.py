import os
from pathlib import Path

import click

from id3check.adapters.registry import CONFIG_NAME
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import PACKAGE, write_text

TEMPLATES = PACKAGE / "adapters" / "templates"
# For each language: the adapter's file, and the line of id3check.yaml that starts it.
LANGUAGES = {
    "python": ("id3_adapter.py", 'command: "{python} id3_adapter.py"'),
    "r": ("id3_adapter.R", "r: id3_adapter.R:fit"),
    "matlab": ("id3_adapter.m", "matlab: id3_adapter.m"),
    "javascript": ("id3_adapter.mjs", "command: node id3_adapter.mjs"),
}


@click.command("init")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option(
    "--language", type=click.Choice(list(LANGUAGES)), default="python", help="Default: python."
)
def command(folder: Path, language: str) -> None:
    """Write an adapter that already runs, and an id3check.yaml. Nothing is overwritten.

    \b
    Example:
      id3check init --language python
      id3check run
    """
    adapter, start = LANGUAGES[language]
    config = (TEMPLATES / CONFIG_NAME).read_text("utf-8").replace("start: here", start)
    files = {
        folder / adapter: (TEMPLATES / adapter).read_text("utf-8"),
        folder / CONFIG_NAME: config,
    }
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        raise UserError(f"{taken[0]} exists, so nothing was written; name another folder")
    for path, text in files.items():
        write_text(path, text)
    click.echo(
        f"Wrote {' and '.join(map(str, files))}.\n"
        f"Try it with `id3check run`{f' in {folder}' * (folder != Path())}, then call your "
        f"own code where {adapter} says YOUR CODE HERE."
    )
