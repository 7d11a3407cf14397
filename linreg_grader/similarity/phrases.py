"""Text as overlapping phrases (shingles), of about equal content in any script."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import accumulate
from unicodedata import normalize
from zlib import crc32

from linreg_grader.similarity.matching import WEIGHT_MASK

PHRASE_LETTERS = 20  # four or five English words
MAX_LENGTH = 20_000  # characters compared in one answer

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Thai, Lao, Tibetan, Burmese, Khmer and kana.
_UNSPACED = "\u0e00-\u0eff\u0f40-\u0fbc\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\uff66-\uff9f"
# Accents and the vowel signs of Hebrew, Arabic and India's scripts are not letters to `re`.
_SIGNS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0971-\u0dff"
_LETTER = rf"[^\W\d_{_HAN}{_UNSPACED}]"
_WORD = re.compile(rf"[{_HAN}{_UNSPACED}]|{_LETTER}(?:{_LETTER}+|[{_SIGNS}])+")
_DENSE = re.compile(rf"([{_HAN}])|[\uac00-\ud7a3]")
# Maths, code, pictures and tags; then a formula or an address that was typed as plain text.
_NOT_PROSE = re.compile(
    r"\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,500}\$|```[^`]{1,4000}```|`[^`\n]{1,500}`"
    r"|\\begin\{(?s:.{1,2000}?)\\end\{\w+\*?\}|!\[[^\]\n]{0,200}\]|</?[a-z][^<>\n]{0,300}>"
    r"|(?<![!-~])(?=[!-~]*?(?:[=^\\/+@{]|[^\W_][*_(:\[][^\W_]))[!-~]+"
)


def phrases(text: str) -> set[int]:
    """A hash of each phrase of its prose, weighted by the letters of the phrase's first word.

    Case, punctuation, numbers and formulas are ignored.
    """
    return set(_hashes(words(text)))


def words(text: str) -> list[str]:
    """Where a script has no spaces, each character is a word."""
    return [_folded(word) for word in _WORD.findall(_prose(text))]


def highlighted(text: str, wanted: Container[int]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it lies in a wanted phrase."""
    found = list(_WORD.finditer(_prose(text)))
    folded = [_folded(word[0]) for word in found]
    spans: list[list[int]] = []
    for first, phrase in enumerate(_hashes(folded)):
        if phrase in wanted:
            lengths = accumulate(map(len, folded[first : first + PHRASE_LETTERS]))
            last = first + sum(length < PHRASE_LETTERS for length in lengths)
            if spans and found[first].start() <= spans[-1][1] + 1:
                spans[-1][1] = found[last].end()
            else:
                spans.append([found[first].start(), found[last].end()])
    cuts = [0, *(edge for span in spans for edge in span), len(text)]
    return [(text[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1)]


def _prose(text: str) -> str:
    """Blanks take the place of all else, so that positions hold."""
    return _NOT_PROSE.sub(lambda found: " " * len(found[0]), text[:MAX_LENGTH])


@lru_cache(maxsize=4096)
def _folded(word: str) -> str:
    """A Chinese character says about as much as three letters, and a Korean syllable as two."""
    word = normalize("NFKC", word).casefold()
    return _DENSE.sub(lambda found: found[0] * (3 if found[1] else 2), word)


def _hashes(folded: list[str]) -> list[int]:
    joined, starts = "".join(folded), accumulate(map(len, folded), initial=0)
    return [
        crc32(joined[start : start + PHRASE_LETTERS].encode()) & ~WEIGHT_MASK
        | min(len(word), WEIGHT_MASK)
        for start, word in zip(starts, folded, strict=False)
        if start + PHRASE_LETTERS <= len(joined)
    ]
