import pytest

from tools.train import __main__ as command


@pytest.mark.parametrize("names", [["--help"], ["joins", "speling"]])
def test_an_unknown_model_is_refused_before_the_bundle_is_emptied(names, monkeypatch):
    monkeypatch.setattr(command, "fill_bundle", lambda: pytest.fail("The bundle was emptied."))
    with pytest.raises(SystemExit, match=r"one of .*spelling"):
        command.main(names)
