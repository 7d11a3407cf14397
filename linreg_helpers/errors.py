"""The one error that is meant for a user's eyes."""


class LinregError(Exception):
    """Bad input or a missing precondition. The command prints the message and exits with 1."""


def describe(error: OSError) -> str:
    place = f": {error.filename}" if error.filename else ""
    return f"{error.strerror or error}{place}."
