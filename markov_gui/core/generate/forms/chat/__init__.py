"""A conversation, or a scene of a play."""

from collections.abc import Mapping, Sequence

from markov_gui.core.errors import UserError
from markov_gui.core.generate.forms.chat.cast import is_play
from markov_gui.core.generate.forms.chat.conversation import Conversation
from markov_gui.core.generate.forms.piece import Form, FormRequest, Line, Piece, filled
from markov_gui.core.generate.writer import has_words
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.text.turns import turns_of


def obstacle(corpus: Corpus, form: Form) -> str:
    mute = next((text for text in corpus.texts if not (len(turns_of(text)) or has_words(text))), None)
    return f"{mute.title} has no messages or sentences to make a conversation from." if mute else ""


def write(
    request: FormRequest, kept: Mapping[int, Line], rejected: Sequence[Line], progress: Progress
) -> Piece:
    conversation = Conversation(request, kept, rejected, progress)
    lines = filled(request, kept, conversation.line, progress)
    if (len(lines) == len(kept) < request.size and not rejected) or not lines:
        raise UserError(
            "The speakers have said too little to make anything new from. Add more of what they said."
        )
    note = "The speakers have said too little for a longer conversation." * (len(lines) < request.size)
    return Piece(request, lines, note, scene=all(map(is_play, request.base.corpus.texts)))
