from tests.end_to_end.term import term

__all__ = ["term"]
