"""Code in Markdown, which is not prose."""

import re

import numpy as np

from markov_gui.core.spelling.words import TextWords
from markov_gui.core.text.symbols import Mask

# A bare row of tildes is as often an ornament between scenes, so such a fence must name its language.
_OPENING = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}(?=[a-z]+\r?$))[^\n]*"
    r"|(?<![\w`])(?P<ticks>`{1,3})[^`\n]{1,400}(?P=ticks)(?![\w`])",
    re.MULTILINE,
)


class CodeFinder:
    """It reads a text piece by piece, and remembers whether a fenced block is open."""

    def __init__(self) -> None:
        self._fence = ""

    def within_code(self, words: TextWords, start: int) -> Mask:
        """Which words are code. What lies before `start` has been read already."""
        content, code = words.content, np.zeros(len(words), bool)
        if not (self._fence or "`" in content or "~~~" in content):
            return code
        while start < len(content):
            if self._fence:
                closing = re.compile(rf"(?m)^[ \t>]*{self._fence}+[ \t\r]*$").search(content, start)
                first, start = start, closing.end() if closing else len(content)
                self._fence = "" if closing else self._fence
            elif opening := _OPENING.search(content, start):
                (first, start), self._fence = opening.span(), opening["fence"] or ""
            else:
                break
            code[slice(*words.starts.searchsorted([first, start]))] = True
        return code
