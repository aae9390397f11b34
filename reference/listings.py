"""Cuts a program out of a saved copy of its article, then starts the adapter on it.

Usage: listings.py FOLDER --LANGUAGE COMMAND...
The adapter finds the files through ID3_LISTING. The code is not altered, except that
ID3_CRITERION=gain_ratio switches on the line that the MATLAB article offers for that.
"""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

Listing = dict[str, str]
"""Source files by name."""


def cut_r(article: str) -> Listing:
    """From the first function to the end of the last; the call on iris is left behind."""
    found = re.search(r"^info\s*<-\s*function.*?^createTree\s*<-.*?^\}", article, re.M | re.S)
    return {"listing.R": found[0] + "\n"} if found else {}


def cut_matlab(article: str) -> Listing:
    """Each function runs on until the next line of Chinese prose."""
    functions = re.finditer(
        r"^function\s+(?:.*=\s*)?(\w+)\s*\(.*\n(?:(?![\u4e00-\u9fff]).*\n)*", article, re.M
    )
    listing = {f"{found[1]}.m": found[0] for found in functions}
    is_whole = listing.keys() == {"decisionTree.m", "BuildTree.m", "CalcuteNode.m", "CEntropy.m"}
    return listing if is_whole else {}


def with_gain_ratio(listing: Listing) -> Listing:
    source, changes = re.subn(r"%\s*(?=\w+\(i\)\s*=)", "", listing["CalcuteNode.m"])
    if changes != 1:
        raise SystemExit("The MATLAB listing has no commented-out line for the gain ratio.")
    return listing | {"CalcuteNode.m": source}


def cut_csharp(article: str) -> Listing:
    """Two files, each from its first `using` to the brace that closes its namespace."""
    blocks = re.findall(r"^using\s+System;.*?^\}", article, re.M | re.S)
    names = ("DecisionNode.cs", "DecisionTree.cs")
    return dict(zip(names, blocks, strict=True)) if len(blocks) == len(names) else {}


CUTTERS: dict[str, Callable[[str], Listing]] = {
    "r": cut_r,
    "matlab": cut_matlab,
    "csharp": cut_csharp,
}


def find_listing(language: str, folder: Path) -> Listing:
    for path in sorted(folder.glob("*.txt")):
        if listing := CUTTERS[language](path.read_text("utf-8-sig", errors="replace")):
            return listing
    raise SystemExit(f"No *.txt file in {folder} holds the {language} article's listing.")


def sha256(listing: Listing) -> str:
    return hashlib.sha256("".join(listing[name] for name in sorted(listing)).encode()).hexdigest()


def main(folder: str, option: str, *command: str) -> None:
    target = Path("listing").resolve()  # in the worker's scratch folder
    target.mkdir()
    listing = find_listing(option.removeprefix("--"), Path(folder))
    if option == "--matlab" and os.environ.get("ID3_CRITERION") == "gain_ratio":
        listing = with_gain_ratio(listing)
    for name, source in listing.items():
        (target / name).write_text(source, "utf-8")
    os.execvpe(command[0], command, os.environ | {"ID3_LISTING": str(target)})


if __name__ == "__main__":
    main(*sys.argv[1:])
