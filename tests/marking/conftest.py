from tests.marking.classes import folder, mixed

__all__ = ["folder", "mixed"]
