"""The one kind of failure that is the user's to mend."""

NEEDS_WSL = (
    "id3check needs Linux or another POSIX system. On Windows, use WSL: run `wsl --install`, "
    "and install id3check there. The library id3ref works on Windows as it is."
)


class UserError(Exception):
    """Bad usage or bad input. The command line prints the message and exits with status 2."""
