"""A setting's value, with what it means."""

from id3check.spec.declaration import Declaration
from id3ref.settings import SETTINGS


def meaning_of(key: str, value: object) -> str:
    """Also for what a witness or a fingerprint gives in place of a value."""
    setting = SETTINGS[key]
    if value in (None, "none"):
        return "no such limit was seen"
    if value == "other":
        return "it follows none of the known values"
    if str(value).startswith("stops at"):
        return "it makes a leaf there, though a feature could split the rows"
    if value in ("", "undetermined"):
        return ""
    return setting.meaning_of(value)


def declared_lines(declared: Declaration) -> list[str]:
    return [f"{key}={value}: {meaning_of(key, value)}" for key, value in declared.as_dict().items()]
