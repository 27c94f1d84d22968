"""The list of texts: the bundled samples, then the user's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, tee
from pathlib import Path
from typing import Any

from markov_gui.core.errors import UserError
from markov_gui.core.library import samples
from markov_gui.core.library.entries import PASTED, Added, Entry, Outline, origin_of, stored_shape, text_key
from markov_gui.core.library.reading import files_in, limited, opened
from markov_gui.core.library.reading.contents import collapsed, is_export, tidied, tidy_pieces
from markov_gui.core.library.reading.exports import peeked, sheet_in
from markov_gui.core.library.reading.formats import PLAIN
from markov_gui.core.library.reading.gutenberg import author_in
from markov_gui.core.library.reading.plain import Decoder, chunks_of, normalised, utf8_chunks
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.copies import Copy
from markov_gui.core.library.store.removed import Removed
from markov_gui.core.library.titles import file_title, first_words, tidy_title
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.corpus import Memo, Shape, Text, pieces
from markov_gui.core.text.shapes import OPENING, shape_of

_TIDY = Cleaning(tidy=True)
_SAMPLE_SHAPES = "texts.sample_shapes"


class Library:
    """A text that the store cannot take is held in memory instead, until `retry` succeeds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._copies = store.copies
        self._unkept: dict[str, tuple[Copy, Sequence[bytes]]] = {}
        self._hidden: set[str] = set()
        self._outlines: dict[object, Outline] = {}
        self._spoken = Memo()
        """The last chat or script that was read, as its speakers are likely to be asked for next."""

    def entries(self) -> list[Entry]:
        """Without the speakers, which `outline` gives."""
        shapes = self._sample_shapes()
        bundled = (replace(Entry.of(s), shape=stored_shape(shapes.get(s.key))) for s in samples.catalogue())
        return [*bundled, *map(Entry.of, self._listed())]

    def entry(self, key: str) -> Entry | None:
        """The text with this key, or a speaker in one. Nothing is read, so the speaker may not exist."""
        parent, _, speaker = key.partition("/")
        found = next((entry for entry in self.entries() if entry.key == parent), None)
        return found.of_speaker(speaker) if found and speaker else found

    def known_outline(self, entry: Entry) -> Outline | None:
        """The outline, if that needs no reading."""
        outline = self._outlines.get(entry.version(_TIDY))
        if outline and outline.speakers and outline.speakers[0].parent != entry:  # It has been renamed.
            speakers = tuple(entry.of_speaker(each.speaker, each.turns) for each in outline.speakers)
            outline = self._outlines[entry.version(_TIDY)] = replace(outline, speakers=speakers)
        return outline

    def outline(self, entry: Entry, progress: Progress = unwatched) -> Outline:
        """Only a chat or a script is read to its end."""
        if known := self.known_outline(entry):
            return known
        detected = self._detected_shape(entry, progress)
        outline = Outline(entry.shape or detected, detected)
        if not entry.parent and {outline.shape, detected} & {Shape.CHAT, Shape.SCRIPT}:
            from markov_gui.core.text.turns import speakers_of

            speakers = speakers_of(self._with_turns(entry, progress))
            if len(speakers) > 1:
                outline = replace(
                    outline, speakers=tuple(entry.of_speaker(s.name, s.turns) for s in speakers)
                )
        if entry.copy:
            origin = origin_of(entry.copy)
            sheet = sheet_in(peeked(self._pieces(entry.copy, unwatched))[0], origin.ending)
            if sheet and not sheet.chat and len(sheet.columns) > 1:
                outline = replace(outline, columns=sheet.columns, column=sheet.column(origin.column))
        self._outlines[entry.version(_TIDY)] = outline
        return outline

    def set_shape(self, entry: Entry, shape: Shape | None) -> Entry:
        """Overrule the shape that was detected or, with None, go back to it."""
        if entry.copy:
            return Entry.of(self.set_details(entry.copy, {"shape": shape}))
        self._store.put(_SAMPLE_SHAPES, {**self._sample_shapes(), entry.key: shape})
        return replace(entry, shape=shape)

    def set_column(self, entry: Entry, column: str) -> Entry:
        """Learn from another of the outline's columns."""
        return Entry.of(self.set_details(entry.copy, {"column": column})) if entry.copy else entry

    def unstored(self) -> list[Copy]:
        """The listed texts that are only in memory."""
        return [copy for copy, _ in list(self._unkept.values()) if copy.id not in self._hidden]

    @property
    def safe(self) -> bool:
        """Whether closing would lose nothing. A file can be opened again; a pasted text cannot."""
        return not any(copy.format == PASTED for copy in self.unstored())

    def retry(self, progress: Progress = unwatched) -> None:
        """Try to store all that is only in memory, and pasted texts before the others."""
        self._store.retry()
        for copy, chunks in sorted(self._unkept.values(), key=lambda pair: pair[0].format != PASTED):
            with suppress(UserError):
                self._keep(copy, chunks, progress)
                if copy.id in self._hidden:
                    self._copies.hide(copy.id)
                    self._hidden.discard(copy.id)

    def removed_keys(self) -> set[str]:
        """The texts that `restore` can bring back."""
        return set(map(text_key, self._hidden | {copy.id for copy in self._copies.listed(hidden=True)}))

    def adopt_strays(self, progress: Progress = unwatched) -> Added:
        """List again, under their first words, the saved files that the database has lost track of."""
        entries, problems = [], []
        for path in self._copies.strays():
            decoder = Decoder(f"The saved text {path}")
            try:
                with path.open("rb") as file:
                    chunks = list(chunks_of(file, progress))
                content = "".join(decoder.read(chunks))
            except (OSError, UserError) as error:
                problems.append(str(error))
                continue
            title = tidy_title(first_words(content, 30)) or "Recovered text"
            copy = replace(
                Copy.of(title, PLAIN, decoder.encoding or "utf-8", len(content), chunks), id=path.stem
            )
            self._copies.enter(copy)
            entries.append(Entry.of(copy))
        return Added(tuple(entries), tuple(problems))

    def add_files(self, paths: Iterable[Path], progress: Progress = unwatched) -> Added:
        """Copy in these files, and the files in these folders. One that fails does not stop the rest."""
        files: list[Path] = []
        entries: list[Entry] = []
        problems: list[str] = []
        for path in paths:
            try:
                files += files_in(path, progress)
            except UserError as error:
                problems.append(str(error))
        for path, part in in_stages(files, progress):
            try:
                with opened(path, stage(part, 0, 0.7), condense=True) as (format, decoder, chunks):
                    added = self._add(file_title(path), format, decoder, chunks, stage(part, 0.7, 1))
            except UserError as error:
                added = Added((), (str(error),))
            entries += added.entries
            problems += added.problems
        return Added(tuple(dict.fromkeys(entries)), tuple(problems))

    def add_text(self, content: str, progress: Progress = unwatched) -> Added:
        """Add a pasted text, under its first words. A chat's would be a date and perhaps a phone number."""
        opening = "".join(normalised([content[:OPENING]]))
        title = "Pasted messages" if is_export(opening, "") else first_words(content, 30) or "Pasted text"
        decoder = Decoder("The pasted text", "utf-8")
        return self._add(title, PASTED, decoder, utf8_chunks(pieces(content)), progress)

    def read(self, entry: Entry, cleaning: Cleaning, progress: Progress = unwatched) -> Text:
        """A speaker's words are always tidied, since that is what finds them."""
        author = ""
        if entry.parent:
            from markov_gui.core.text.turns import spoken_by

            text = spoken_by(self._with_turns(entry.parent, progress), [entry.speaker], progress)
        elif not isinstance(entry.source, Copy):
            text = entry.source.read()
        elif cleaning.tidy and self._is_export(entry.source):
            text = self._export(entry.source, progress)
        else:
            opening, parts = peeked(self._pieces(entry.source, progress))
            author = author_in(opening)
            if cleaning.tidy:
                text = tidied(parts, origin_of(entry.source), progress)
            else:
                text = Text(entry.title, "".join(parts), entry.key)
        text = collapsed(text, progress) if cleaning.collapse else text
        return replace(text, title=entry.title, shape=entry.shape or text.shape, author=author)

    def read_removed(self, removed: Removed, progress: Progress = unwatched) -> Text:
        """Anything among the recently removed, to look at."""
        for copy in self._copies.listed(hidden=True):
            if (removed.table, removed.key) == ("texts", (copy.id,)):
                return self.read(Entry.of(copy), Cleaning(), progress)
        return Text(removed.opening, self._store.removed.content(removed))

    def rename(self, copy: Copy, title: str) -> None:
        if title := tidy_title(title):
            copy, ending = self._current(copy), origin_of(copy).ending
            renamed = replace(copy, title=title)
            if origin_of(renamed).ending != ending:  # The old title showed how to read it.
                renamed = replace(renamed, details={**copy.details, "ending": ending})
            self._update(renamed)

    def set_details(self, copy: Copy, details: Mapping[str, Any]) -> Copy:
        """Change some of the user's choices about a text."""
        copy = self._current(copy)
        copy = replace(copy, details={**copy.details, **details})
        self._update(copy)
        return copy

    def recode(self, copy: Copy, encoding: str, progress: Progress = unwatched) -> Copy:
        """Read a plain file's bytes in another encoding from now on."""
        copy = replace(copy, encoding=encoding)
        copy = replace(copy, characters=sum(map(len, limited(self._pieces(copy, progress), copy.title))))
        self._update(copy)
        return copy

    def remove(self, copy: Copy) -> None:
        """Move a text to the recently removed."""
        self._copies.hide(copy.id)
        if copy.id in self._unkept:
            self._hidden.add(copy.id)

    def restore(self, copy: Copy) -> None:
        """Undo `remove`."""
        if copy.id not in self._unkept:
            self._copies.show(copy.id)
        self._hidden.discard(copy.id)

    def _sample_shapes(self) -> dict[str, Any]:
        shapes: dict[str, Any] = self._store.get(_SAMPLE_SHAPES, {})
        return shapes

    def _current(self, copy: Copy) -> Copy:
        return next((listed for listed in self._listed() if listed.id == copy.id), copy)

    def _is_export(self, copy: Copy) -> bool:
        return is_export(peeked(self._pieces(copy, unwatched))[0], origin_of(copy).ending)

    def _export(self, copy: Copy, progress: Progress) -> Text:
        origin = origin_of(copy)

        def read() -> Text:
            return tidied(self._pieces(copy, progress), origin, progress)

        return self._spoken.latest("export", (copy.id, copy.encoding, origin.column), read, progress)

    def _with_turns(self, entry: Entry, progress: Progress) -> Text:
        from markov_gui.core.text.turns import turns_of

        def read() -> Text:
            text = self.read(entry, _TIDY, progress)
            return replace(text, shape=shape_of(text), turns=turns_of(text, progress))

        return self._spoken.latest("turns", (entry.title, entry.version(_TIDY)), read, progress)

    def _detected_shape(self, entry: Entry, progress: Progress) -> Shape:
        if not entry.copy or self._is_export(entry.copy):
            return shape_of(self.read(replace(entry, shape=None), _TIDY, progress))
        parts = tidy_pieces(self._pieces(entry.copy, progress), origin_of(entry.copy), progress)
        return shape_of(Text(entry.title, peeked(parts, OPENING)[0]))

    def _keep(self, copy: Copy, chunks: Sequence[bytes], progress: Progress) -> None:
        self._copies.add(copy, chunks, progress)
        self._unkept.pop(copy.id, None)

    def _add(
        self, title: str, format: str, decoder: Decoder, source: Iterable[bytes], progress: Progress
    ) -> Added:
        to_check, to_keep = tee(source)
        characters = 0
        for piece in limited(decoder.read(to_check), decoder.name):
            progress(0)
            characters += len(piece)
        chunks = list(to_keep)
        copy = self._placed(
            Copy.of(tidy_title(title), format, decoder.encoding or "utf-8", characters, chunks)
        )
        problems = []
        if decoder.misread and format == PLAIN:
            problems.append(f"Some of {title} made no sense and shows as �: choose Read… to see it.")
        try:
            self._keep(copy, chunks, progress)
        except UserError as error:
            self._unkept[copy.id] = copy, chunks
            cause = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            problems.append(f"{copy.title} is open, but could not be kept for next time: {cause}.")
        return Added((Entry.of(copy),), tuple(problems))

    def _placed(self, new: Copy) -> Copy:
        """The same text if it is in the list already, or else this one under a title of its own."""
        listed = self._listed()
        titles = {copy.title for copy in listed}
        for n in count(1):
            title = new.title if n == 1 else f"{new.title} ({n})"
            if title not in titles:
                break
            for copy in listed:
                if (copy.title, copy.sha256) == (title, new.sha256):
                    return copy
        return replace(new, title=title)

    def _listed(self) -> list[Copy]:
        return [copy for copy in self._copies.listed() if copy.id not in self._unkept] + self.unstored()

    def _pieces(self, copy: Copy, progress: Progress) -> Iterator[str]:
        chunks = self._unkept[copy.id][1] if copy.id in self._unkept else self._copies.chunks(copy, progress)
        for piece in Decoder(copy.title, copy.encoding).read(chunks):
            progress(0)
            yield piece

    def _update(self, copy: Copy) -> None:
        self._copies.update(copy)
        if copy.id in self._unkept:
            self._unkept[copy.id] = copy, self._unkept[copy.id][1]
