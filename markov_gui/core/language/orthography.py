"""Syllables and rhymes as far as the spelling shows them, for languages that have no dictionary here."""

import unicodedata
from dataclasses import dataclass

import regex

_VOWELS = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýÿœăąęěůőűıơưαεηιουωάέήίόύώϊϋΐΰ\u1ea0-\u1ef9"
_CYRILLIC = "аеёиоуыэюяіїє"
_ALPHABETIC = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}'-]+")
_STRESS_MARKS = regex.compile("[άέήίόύώё]")


@dataclass(frozen=True)
class Orthography:
    """How a language is spelt. Unless a rule says otherwise, a word rhymes from its last vowel but one."""

    syllable: str = f"[{_VOWELS}]+|[{_CYRILLIC}]"
    """What makes one."""
    stressed_last: str = "(?!)"
    """How a word ends that rhymes from its last vowel."""
    accents: str = _STRESS_MARKS.pattern
    """The letters that show a stress."""
    sounds: tuple[tuple[str, str], ...] = ()
    """Replacements, made in turn, that bring the spelling nearer to the sound."""
    doubtful: str = "(?!)"
    """The words whose rhyme the spelling does not tell."""

    def read(self, word: str) -> tuple[int, str, str] | None:
        """The syllables of a folded word, the letter before its rhyme, and the rhyme, if it has one."""
        if not _ALPHABETIC.fullmatch(word):
            return None
        first, hyphen, rest = word.partition("-")
        if hyphen:
            start, end = self.read(first), self.read(rest)
            return start and end and (start[0] + end[0], end[1], end[2])
        spoken = word
        for pattern, sound in self.sounds:
            spoken = regex.sub(pattern, sound, spoken)
        if not (nuclei := list(regex.finditer(self.syllable, spoken))):
            return (0, "", "") if regex.fullmatch("[вксзйжбkszvw]", word) else None
        marked = [one for one in nuclei if regex.search(self.accents, one[0])]
        last = len(nuclei) == 1 or regex.search(self.stressed_last, spoken)
        vowel = (marked[-1] if marked else nuclei[-1 if last else -2]).start()
        rhyme = regex.sub("[\u0300\u0301]", "", unicodedata.normalize("NFD", spoken[vowel:]))
        return len(nuclei), spoken[:vowel][-1:], rhyme * (not regex.search(self.doubtful, word))


_GERMANIC = Orthography(
    syllable=f"ei|ai|au|eu|äu|ie|ij|oe|ui|ou|aa|ee|oo|uu|[{_VOWELS}]",
    stressed_last=f"(?:[{_VOWELS.replace('e', '')}]|ee|(?<!e)ie|oe)[^{_VOWELS}]*$"
    "(?<!ig|ich|isch|ung|ing|nis|lijk|[^e]i|a)",
    accents="(?!)",
    sounds=(("qu", "kw"), ("(?<=[aeiouäöü])h(?![aeiou])", ""), ("dt?$", "t"), ("ss", "s")),
)
_IBERIAN = Orthography(
    syllable="[íú]|[iuü]?[aeoáéóâêôãõ][iuy]?(?![aeoáéó])|[iuü]?[aeoáéóâêôãõ]|[iu]+|y(?![aeiou])",
    stressed_last="(?:[^aeiounsm]|[ie]u|ou)$",
    accents="[áéíóúàèòâêôãõ]",
    sounds=(
        ("qu(?=[eiéí])", "k"),
        ("gu(?=[eiéí])", "g"),
        ("ão", "ã"),
        ("õe", "õ"),
        ("v", "b"),
        ("(?<![aeiou])i(?=[aeoáéó])", "j"),
    ),
)
_FRENCH = Orthography(
    syllable=f"[éè]|[{_VOWELS.replace('éè', '')}]+",
    stressed_last="",
    accents="(?!)",
    sounds=(
        ("qu", "k"),
        ("gu(?=[eiéè])", "g"),
        ("aient$", "ait"),
        (r"(?<=[aeiouyéèêâîôû]\w*)es?$", "'"),
        ("(?<=[aeiouyé])'$", ""),
        (r"(?<=[aeiouyéèêâîôû]\w*)er$|e[zs]$", "é"),
        ("[sx]$", ""),
        ("(?:ai|e|ê)t$|ai$", "æ"),
        ("(?<=[aeiounr])[td]$", ""),
        ("e(?=n$|n[^aeioun]|m[pb])(?<!ie)", "a"),
        ("e?au", "o"),
        ("[ae]in$", "in"),
    ),
    doubtful="(?<![m]|souv)ent$|^(?:mer|fer|hiver|hier|cher|fier|enfer|amer)s?$",
)
_LAST_STRESSED = Orthography(syllable=f"[{_VOWELS}]", stressed_last="")

ORTHOGRAPHIES = {
    **dict.fromkeys(("German", "Dutch", "Danish", "Norwegian", "Swedish"), _GERMANIC),
    **dict.fromkeys(("Spanish", "Portuguese", "Catalan"), _IBERIAN),
    "French": _FRENCH,
    "Italian": Orthography(accents="[àèéìòù]", sounds=(("qu", "k"),)),
    "Turkish": _LAST_STRESSED,
    "Czech": Orthography(syllable=f"[{_VOWELS}]+|(?<=[^{_VOWELS}])[rl](?![{_VOWELS}])"),
}
