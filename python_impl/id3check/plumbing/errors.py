"""The one kind of failure that is the user's to mend."""


class UserError(Exception):
    """Bad usage or bad input. The command line prints the message and exits with status 2."""
