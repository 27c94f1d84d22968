"""Finding what the list says about each text: its shape, its speakers and its columns."""

from dataclasses import replace

from markov_gui.core.library.entries import Entry, Outline, origin_of
from markov_gui.core.library.reading.contents import tidy_pieces
from markov_gui.core.library.reading.exports import peeked, sheet_in
from markov_gui.core.library.texts import TIDY, Library
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Shape, Text
from markov_gui.core.text.shapes import OPENING, shape_of


class Outliner:
    """It remembers each outline that it has found."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._outlines: dict[object, Outline] = {}

    def known(self, entry: Entry) -> Outline | None:
        """The outline, if that needs no reading."""
        outline = self._outlines.get(entry.version(TIDY))
        if outline and outline.speakers and outline.speakers[0].parent != entry:  # It has been renamed.
            speakers = tuple(entry.of_speaker(each.speaker, each.turns) for each in outline.speakers)
            outline = self._outlines[entry.version(TIDY)] = replace(outline, speakers=speakers)
        return outline

    def outline(self, entry: Entry, progress: Progress = unwatched) -> Outline:
        """Only a chat or a script is read to its end."""
        if known := self.known(entry):
            return known
        detected = self._detected_shape(entry, progress)
        outline = Outline(entry.shape or detected, detected)
        if not entry.parent and {outline.shape, detected} & {Shape.CHAT, Shape.SCRIPT}:
            from markov_gui.core.text.turns import speakers_of

            speakers = speakers_of(self._library.with_turns(entry, progress))
            if len(speakers) > 1:
                outline = replace(
                    outline, speakers=tuple(entry.of_speaker(s.name, s.turns) for s in speakers)
                )
        if entry.copy:
            origin = origin_of(entry.copy)
            sheet = sheet_in(self._library.own.opening(entry.copy), origin.ending)
            if sheet and not sheet.chat and len(sheet.columns) > 1:
                outline = replace(outline, columns=sheet.columns, column=sheet.column(origin.column))
        self._outlines[entry.version(TIDY)] = outline
        return outline

    def _detected_shape(self, entry: Entry, progress: Progress) -> Shape:
        if not entry.copy or self._library.is_export(entry.copy):
            return shape_of(self._library.read(replace(entry, shape=None), TIDY, progress))
        parts = tidy_pieces(self._library.own.pieces(entry.copy, progress), origin_of(entry.copy), progress)
        return shape_of(Text(entry.title, peeked(parts, OPENING)[0]))
