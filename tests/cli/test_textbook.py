import json
import subprocess
import sys

import pytest

TEXT = "gagggagaggcgagaaa"


def test_model(markov):
    result = markov("model", "banana", 2, stdin="an a\nna b\nna a\nna -\n")
    assert result.stdout == "freq(an, a) = 2\nfreq(na, b) = 1\nfreq(na, a) = 0\nfreq(na) = 2\n"


def test_model_takes_quotes_and_apostrophes(markov):
    result = markov("model", "it's a b-c", 2, stdin="'s ' a\n\nt' s\n\" a\" ' '\n' b' '-'\n")
    assert result.stdout == "freq(s , a) = 1\nfreq(t', s) = 1\nfreq( a,  ) = 1\nfreq( b, -) = 1\n"


def test_model_answers_each_line_as_it_is_typed():
    command = [sys.executable, "-m", "markov_gui.cli", "model", "banana", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("an a", file=process.stdin, flush=True)
        assert process.stdout.readline() == "freq(an, a) = 2\n"


def test_generate(markov):
    first, again = (markov("generate", 2, 50, "--seed", 3, stdin=TEXT).stdout for _ in range(2))
    assert (len(first), first[:2], first[-1], first) == (51, "ga", "\n", again)
    assert len(markov("generate", 2, stdin=TEXT).stdout) == 18


@pytest.mark.parametrize(
    ("text", "order", "distinct", "gram", "times"),
    [("abracadabra", 2, 7, "abr", 2), ("ba\nba\n", 1, 3, "a\n", 2), ("好好", 0, 1, "好", 2)],
)
def test_count(markov, text, order, distinct, gram, times):
    shown = json.dumps(gram, ensure_ascii=False)
    assert (
        markov("count", order, stdin=text).stdout
        == f"distinct: {distinct}\nmost frequent: {shown} ({times})\n"
    )


def test_table(markov, textbook_table):
    lines = markov("table", 2, stdin=TEXT).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines] == textbook_table


def test_a_table_of_many_letters_lists_the_followers_and_shows_spacing(markov):
    lines = markov("table", 1, stdin="to be,\nor not").stdout.splitlines()
    assert " ".join(lines[1].split()) == "↵ 1 o 1 (1)"
    assert " ".join(lines[2].split()) == "␣ 2 b 1 (1/2) n 1 (1/2)"


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["generate", 2], ""),
        (["generate", 41], TEXT),
        (["generate", -1], TEXT),
        (["generate", 18], TEXT),
        (["generate", 2, 1], TEXT),
        (["generate", 2, 10**9], TEXT),
        (["generate", "two"], TEXT),
        (["count", 2], "ab"),
        (["model", "banana", 2], "ban a\n"),
        (["table", 2, "--sample", "nothing"], ""),
        (["write", "--words", "--order", 6], TEXT),
        (["write", "--count", 0], TEXT),
        (["nonsense"], ""),
    ],
)
def test_an_error_is_one_line(markov, arguments, stdin):
    result = markov(*arguments, stdin=stdin)
    assert (result.returncode != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "markov_gui.cli", "table", "5", "--sample", "hamlet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_entropy(markov):
    assert markov("entropy", 2, stdin=TEXT).stdout == "0\t1.253298\n1\t1.070979\n2\t0.895252\n"
    assert markov("entropy", 1, stdin="abab").stdout == "0\t1.000000\n1\t0.000000\n"
    assert markov("entropy", 0, "--held-out", stdin=TEXT).stdout == "0\t1.253298\t1.584963\n"
