import os
from pathlib import Path

import click

from id3check.adapters.registry import CONFIG_NAME
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import PACKAGE, write_text

TEMPLATES = PACKAGE / "adapters" / "templates"
_COMPILED = """command:                          # compiles the files named last, then runs them
      - sh
      - -c
      - {script}
      - sh
      - {adapter}
    needs: {{programs: [{compiler}]}}"""
_JAVA = _COMPILED.format(
    script='javac -encoding UTF-8 -d "$PWD" "$@" && exec java -cp "$PWD:$CLASSPATH" Id3Adapter',
    adapter="Id3Adapter.java",
    compiler="javac",
)
_CPP = _COMPILED.format(
    script='c++ -std=c++17 -O1 -o "$PWD/id3_adapter" "$@" && exec "$PWD/id3_adapter"',
    adapter="id3_adapter.cpp",
    compiler="c++",
)
# For each language: the adapter's file, and the part of id3check.yaml that starts it.
LANGUAGES = {
    "python": ("id3_adapter.py", 'command: "{python} id3_adapter.py"'),
    "r": ("id3_adapter.R", "r: id3_adapter.R:fit"),
    "matlab": ("id3_adapter.m", "matlab: id3_adapter.m"),
    "javascript": ("id3_adapter.mjs", "command: node id3_adapter.mjs"),
    "java": ("Id3Adapter.java", _JAVA),
    "cpp": ("id3_adapter.cpp", _CPP),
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
    where = "" if folder == Path() else f" in {folder}"
    click.echo(
        f"Wrote {' and '.join(map(str, files))}.\n"
        f"Try it with `id3check run`{where}, then call your "
        f"own code where {adapter} says YOUR CODE HERE."
    )
