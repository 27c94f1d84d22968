from markov_gui.core.progress import in_stages


def test_stages_share_the_progress_equally_or_by_size():
    for sizes, halfway in (((), [0.25, 0.75]), ((3, 1), [0.375, 0.875])):
        reported = []
        for _, part in in_stages("ab", reported.append, sizes):
            part(0.5)
        assert reported == halfway
