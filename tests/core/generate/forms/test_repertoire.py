from markov_gui.core.generate.excerpts import Excerpt
from markov_gui.core.generate.forms.repertoire import Post, Repertoire


def test_a_word_that_was_wrapped_at_its_hyphen_is_whole_again():
    speech = "It is a well-\n      oiled door, pre- and post-war."
    repertoire = Repertoire([Post.at(speech, 0, len(speech))])
    span = (0, len(speech))
    written = repertoire.restored(Excerpt(" ".join(speech.split()), 0, span, span), 0, is_last=True)
    assert (written.text, written.span) == ("It is a well-oiled door, pre- and post-war.", span)
