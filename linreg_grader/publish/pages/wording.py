"""Numbers, names and messages as the pages and the terminal spell them."""


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly so."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_words(identifier: str) -> str:
    """`missing_mean` as "Missing mean"."""
    words = identifier.replace("_", " ")
    return words[:1].upper() + words[1:]


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str, limit: int) -> str:
    """Text that cannot move a terminal's cursor, change its colours or reverse its direction."""
    line = shortened(" ".join(text.split()), limit)
    return "".join(character if character.isprintable() else "\ufffd" for character in line)
