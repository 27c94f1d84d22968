"""Dialogue acts, the set phrases that perform them, and the adjacency pairs: which act answers which."""

from collections.abc import Iterator
from enum import Enum, auto

import regex


class Act(Enum):
    GREETING = auto()
    FAREWELL = auto()
    THANKS = auto()
    WELCOME = auto()
    """Such as "you are welcome"."""
    PARDON = auto()
    APOLOGY = auto()
    AFFECTION = auto()
    PRAISE = auto()
    SYMPATHY = auto()
    SURPRISE = auto()
    LAUGHTER = auto()
    ACCEPTANCE = auto()
    YES = auto()
    NO = auto()
    MAYBE = auto()
    UNSURE = auto()
    ASSENT = auto()
    GOOD_NEWS = auto()
    BAD_NEWS = auto()
    INVITATION = auto()


def either(patterns: str) -> str:
    """One pattern for several, which have commas between them."""
    return "(?:" + "|".join(regex.split(r",\s+", patterns)) + ")"


_YOU = "(?:you|u|ya|thee)"
_FORMULAS = {
    Act.GREETING: """(?:good )?(?:morning|evening|afternoon|morrow), hi+, he+y+a?, hiya, h[aeu]llo+, yo+,
        howdy, hail, how now, well met, hola, salut, bonjour, coucou, ciao, moin, servus, hoi, olá, привет""",
    Act.FAREWELL: rf"""(?:good)?bye+, good ?night, night night, night(?=\W*$| all| x), gn, cya, ttyl, adieu,
        farewell, fare {_YOU} well, see {_YOU}(?: soon| later| then| there| tomorrow)?""",
    Act.THANKS: f"""(?:aw+ )?thanks+, (?:i )?(?:humbly )?thank {_YOU}(?: so much)?, thx, ty, ta, cheers,
        danke, merci, gracias, grazie""",
    Act.WELCOME: """no worries, no prob(?:lem|s)?, np, any ?time, (?:you're|you are|ur) welcome, gerne?,
        de rien, de nada, prego""",
    Act.PARDON: "all good, (?:it'?s|that'?s|it is) (?:ok|okay|fine), don'?t worry, dw, no matter",
    Act.APOLOGY: "(?:i am |i'?m )?(?:so )?sorry, soz, sry, my bad, oops, apologies",
    Act.AFFECTION: f"(?:i )?(?:love|luv|miss) {_YOU}(?: too| all)?, ily",
    Act.PRAISE: f"""congrat(?:s+|ulations), well done, ya+y+, woo+(?:hoo+)?, i knew it, good for {_YOU},
        bravo, nice one, (?:that is |that'?s )?(?:so )?(?:amazing|brilliant|wonderful|fantastic|exciting),
        awesome, excellent, great, nice, lovely""",
    Act.SYMPATHY: """oh no+, oh dear, noo+, ugh+, oof, ouch, rip, yikes, alas, alack, poor (?:you|thing),
        that sucks, bad luck""",
    Act.SURPRISE: """omg+, wow+, whoa, wtf, no way, oh my god, wait what, (?:what|really|seriously)(?=[!?]),
        blimey, gosh, goodness, o god, o heavens?, ha(?=[!?])""",
    Act.LAUGHTER: "lo+l, lmf?ao+, a?ha(?:ha)+h?, he(?:he)+, ja(?:ja)+, mdr",
    Act.ACCEPTANCE: "yes+ please, go on then, count me in, (?:i am|i'?m) (?:in|down), sounds good",
    Act.YES: """yes+, yea+h*, yep, yup, aye?, sure, (?:of )?course, ofc, obviously, ja, oui, ouais, sí, sì,
        sim, да, (?:absolutely|certainly|definitely)(?! not)""",
    Act.NO: """(?:absolutely|certainly|definitely) not, not really, not yet, no, nope, nah+, nay, nein, nee,
        non, não, нет""",
    Act.MAYBE: "maybe, probably, perhaps",
    Act.UNSURE: "idk, dunno, no idea, not sure, i (?:don'?t|do not) know, i know not",
    Act.ASSENT: """ok(?:ay)?, kk?, fair(?: enough)?, true, cool, fine, good, perfect, deal, indeed, exactly,
        ah+, (?:very|'tis) (?:well|good|true), alright, noted, i see, i know, well said""",
}
"""What performs each act, at the start of a sentence."""
_FIRST_PARTS = {
    Act.GREETING: f"^{either(_FORMULAS[Act.GREETING])}",
    Act.FAREWELL: f"^(?:ok )?{either(_FORMULAS[Act.FAREWELL])}, (?:good)?bye, gotta go, going to bed",
    Act.THANKS: f"thanks, thank {_YOU}, thx, cheers, danke, merci, gracias, grazie",
    Act.APOLOGY: "sorry, soz, my bad, apologi[sz]e",
    Act.AFFECTION: _FORMULAS[Act.AFFECTION],
    Act.PRAISE: r"""happy birthday, happy new year, merry christmas, congrat\w+, well done, good luck,
        proud of you, (?:you are|your) (?:\w+ )?(?:the best|amazing|great|a star)""",
    Act.INVITATION: r"""(?:anyone|anybody|who) (?:is )?(?:for|up for|wants?|fanc\w+|coming|free|in),
        shall we, ^let us, ^fancy, ^(?:do )?(?:you )?want to""",
    Act.BAD_NEWS: r"""(?:i am|i feel|feeling) (?:\w+ )?(?:sad|ill|sick|tired|exhausted|stressed|upset),
        (?:i am|i feel|feeling) (?:\w+ )?(?:lonely|awful|terrible|bored|stuck|scared|hungover|furious),
        (?:i|have|just) (?:lost|failed|missed|crashed|broke), died, broke up, broke down, is broken, hurts,
        (?:got|been|was) (?:fired|dumped|sacked|robbed|rejected), (?:bad|worst|awful) (?:day|news|week),
        have a (?:cold|headache|migraine)(?! \w)""",
    Act.GOOD_NEWS: """got (?:the|a|a new) (?:job|offer|raise|promotion|flat|house|place|part), promoted,
        engaged, getting married, pregnant, (?:i|we) (?:just )?(?:passed|won|graduated|did it|finished),
        (?:good|great|big) news, is my birthday, best day""",
}
"""What shows each, anywhere in a sentence whose contractions are spelt out."""
_BOUNDARY = r"(?=\s*+(?:[^\w\s'-]|$)| (?:i|im|it|its|but|and|we|you|u|thats|all|guys|x+|lol|mate|so)\b)"
_NAMED = "|".join(f"(?P<{act.name}>{either(patterns)})" for act, patterns in _FORMULAS.items())
_OPENS = regex.compile(f"(?i)(?:{_NAMED}){_BOUNDARY}")
_SENTENCE = regex.compile(r"^\W*|[.!?]\s+")
_ANYWHERE = {act: regex.compile(rf"(?i)\b{either(patterns)}\b") for act, patterns in _FIRST_PARTS.items()}

ANSWERS: dict[Act, tuple[Act, ...]] = {
    Act.GREETING: (Act.GREETING,),
    Act.FAREWELL: (Act.FAREWELL,),
    Act.THANKS: (Act.WELCOME, Act.PARDON),
    Act.APOLOGY: (Act.PARDON,),
    Act.LAUGHTER: (Act.LAUGHTER,),
    Act.AFFECTION: (Act.AFFECTION, Act.THANKS),
    Act.PRAISE: (Act.THANKS,),
    Act.GOOD_NEWS: (Act.PRAISE, Act.SURPRISE),
    Act.BAD_NEWS: (Act.SYMPATHY,),
    Act.YES: (Act.ASSENT,),
    Act.ACCEPTANCE: (Act.ASSENT, Act.PRAISE),
    Act.NO: (Act.ASSENT,),
    Act.MAYBE: (Act.ASSENT,),
    Act.INVITATION: (Act.ACCEPTANCE, Act.YES, Act.NO, Act.MAYBE),
}
"""The second parts of each adjacency pair, the best first."""
PLAINEST = {
    Act.GREETING: "hello",
    Act.FAREWELL: "goodbye",
    Act.WELCOME: "you are welcome",
    Act.PARDON: "that is all right",
    Act.AFFECTION: "i love you too",
    Act.THANKS: "thank you",
    Act.PRAISE: "well done",
    Act.SYMPATHY: "oh no",
    Act.YES: "yes",
    Act.NO: "no",
}
"""For a speaker who must answer the user, and has no way of their own to do it."""


def formulas_in(message: str) -> Iterator[tuple[Act, int, int]]:
    """The set phrases that open its sentences, with their spans."""
    plain = message.replace("’", "'")
    for sentence in _SENTENCE.finditer(plain):
        if found := _OPENS.match(plain, sentence.end()):
            yield Act[str(found.lastgroup)], *found.span()


def act_of(sentence: str) -> Act | None:
    """The first part of an adjacency pair that it makes, other than a question or a command."""
    plain = sentence.strip().replace("’", "'")
    return next((act for act, pattern in _ANYWHERE.items() if pattern.search(plain)), None)


def opening_act(message: str) -> Act | None:
    return next((act for act, start, _ in formulas_in(message) if not start), None)
