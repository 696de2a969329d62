"""Sentences outside the grammar: which might be meant as an entry, and which are chatter."""

import re
from enum import Enum

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.everyday import is_everyday, looks_english
from redditbot.reading.entries.phrases import Name, phrases
from redditbot.reading.entries.tokens import Is, Token, Tokens, flatten, spell
from redditbot.reading.names import TITLES


class Doubt(Enum):
    """The value is the reason that the host is given."""

    CHANGE = "This may withdraw or change an entry. Edit the entry itself, or use !withdraw."
    QUESTION = "This asks about an entry, and does not clearly make one."
    NAMELESS = "This may be a signup, but no name could be read in it."
    UNCLEAR = "This may be an entry. Put each name on a line of its own, as in: Ser Alyn (34) +2"


_CHANGE = re.compile(
    r"\b(?:withdr[ae]w\w*|scratch|nevermind|never mind|nvm|disregard|instead|replac\w+|swap\w*"
    r"|remov\w+|switch\w*|correction|make (?:that|it)|should (?:be|have been|read)|i meant"
    r"|no longer|(?:pull|tak|drop|cross|count|bow|sit|leav)\w*(?: \S+){0,5} (?:out|off)"
    r"|(?:not|won't|can't|isn't)(?: \w+){0,2} (?:rid|compet|enter|attend|particip|make it)\w*)\b"
)
_SIGNUP = re.compile(
    r"\b(?:sign(?:s|ed|ing)?(?: \S+){0,4} up|sign-?ups?|enter(?:s|ed|ing)?|regist\w+|enlist\w*"
    r"|enrol\w*|entr(?:y|ies|ants?)"
    r"|compet(?:e|es|ing)|participat\w+|tak(?:e|es|ing) part|add(?:s|ing)?|join(?:s|ing)?"
    r"|(?:put|keep|mark|writ|wrote|pencil|throw|toss)\w*(?: \S+){0,5} (?:down|in|name|hat)"
    r"|rid(?:e|es|ing)|fight(?:s|ing)?|shoot(?:s|ing)?|(?:his|her|my) name"
    r"|(?:to|into|in|on|for|takes|took) the lists"
    r"|(?:will|to|shall|is) (?:joust|tilt)\w*|is in$)\b"
)
_NAMELESS = re.compile(
    r"\b(?:(?:count|sign|put|add|enter|pencil|mark|write) (?:me|us|mine|him|her|them|my)\b"
    r"|(?:i'?m|i am|we'?re|we are) (?:in|down|game|entering|joining)(?: too| for .{0,30})?$"
    r"|(?:i|we)(?:'ll|'d| will| would| shall| want| wish)(?: \w+){0,2} "
    r"(?:enter|join|ride|joust|compete|participate|sign|take part)\b"
    r"|me too|me as well|ditto|(?:as|see|the) above"
    r"|same(?: \w+){0,4} (?:as|for|here|again)\b|^same$"
    r"|^(?:(?:and|also|plus|maybe) )*(?:my|his|her|their) (?!lord|lady)\w+(?: too| as well)?$"
    r"|(?:all|both) (?:of )?(?:my|our)\b|(?:my|the) usual"
    r"|^house \w+ (?:will|shall|sends)\b|mystery (?:knight|rider|archer)\b)"
)
_PAST = words.word_set("""
    was were had sat stood rode went came took gave said spoke drank saw made found held felt knew
    thought left ran fell grew won lost threw drew wore kept led met began could did
""")
# Role-play in the present tense is known by these, as any other verb may be a signup's.
_GESTURES = words.word_set("""
    says asks replies answers whispers mutters smiles grins smirks laughs chuckles sighs frowns nods
    shrugs bows curtsies leans looks glances watches stares turns sits drinks sips waves winks
""")
_CHEERS = words.ADDRESSES | {'"', "thanks", "thank you", "go", "hail", "hello", "hi"}
_ABOUT_SIGNUPS = re.compile(
    r"\b(?:lists|joust|melee|archery|tourney|tilt|name|clerk|sign|compet|particip|regist|enlist"
    r"|(?:entered|added|joined)(?: too| as .*)?$)"
)
_APPLAUSE = re.compile(r"(?:this )?\+10*(?: (?:to |for )?(?:this|that))?")
_ASKS_LEAVE = words.word_set("can could may might would will is are")
_PRONOUNS = words.word_set("he she they it")
_SHORT = 14


def judge(tokens: Tokens) -> Doubt | None:
    """Why the host should look at this sentence, or None if it is chatter."""
    every = flatten(tokens)
    text = " ".join(t.folded for t in every if t.type not in (Is.STOP, Is.SIGN) and not t.inner)
    asked = any(token.type is Is.STOP and "?" in token.folded for token in tokens)
    named = _has_name(every)
    spoken = {'"', "you"} <= {token.folded for token in every}
    story = (spoken or _is_story(every)) and not _ABOUT_SIGNUPS.search(text)
    figured = any(t.type in (Is.BONUS, Is.AGE) or _is_bracketed_age(t) for t in every)
    if _CHANGE.search(text) and not story and (named or figured or not asked):
        return Doubt.CHANGE
    if named and (figured or (_SIGNUP.search(text) and not story) or _is_about_somebody(tokens)):
        return Doubt.QUESTION if asked else Doubt.UNCLEAR
    if any(token.type is Is.SPOILER for token in every) and named:
        return Doubt.UNCLEAR
    if _NAMELESS.search(text) or (figured and not asked and not _APPLAUSE.fullmatch(text)):
        return Doubt.NAMELESS
    return Doubt.UNCLEAR if _is_only_unknown_words(tokens) else None


def is_short_and_named(tokens: Tokens) -> bool:
    """Among entries, even chatter of this shape deserves a look."""
    return len(tokens) < _SHORT and _has_name(flatten(tokens)) and not is_speech(tokens)


def is_speech(tokens: Tokens) -> bool:
    return any(token.folded == '"' for token in tokens)


def is_narration(tokens: Tokens) -> bool:
    return is_speech(tokens) or (len(tokens) > 5 and _is_story(tokens))


def _has_name(tokens: Tokens) -> bool:
    """Whether any word is neither everyday English nor, in a capitalised text, in lower case."""
    found = [token for token in tokens if token.type is Is.WORD]
    careless = spell(found[1:]).islower() and len(found) < _SHORT
    careless = careless and found[0].folded not in _PRONOUNS
    return any(
        (token.folded in TITLES and at + 1 < len(found))
        or (
            (careless or not token.text.islower())
            and not is_everyday(token.folded)
            and not (token.text.islower() and looks_english(token.folded))
            and token.folded not in words.PARTICLES | words.ROLES
        )
        for at, token in enumerate(found)
    )


def _is_story(tokens: Tokens) -> bool:
    """Role-play is mostly told in the past tense, and signups are not."""
    if tokens and tokens[0].folded in _ASKS_LEAVE and "?" in tokens[-1].folded:
        return False
    return any(
        token.text in _PAST
        or token.text in _GESTURES
        or (token.text.islower() and re.fullmatch(r"\w{3,}ed", token.text))
        for token in tokens
    )


def _is_about_somebody(tokens: Tokens) -> bool:
    """A full name in a short sentence that neither tells a story nor speaks to anyone."""
    said = {token.folded for token in tokens}
    found = phrases(tokens)
    if any(phrase.name and _has_age(phrase.tail) for phrase in found):
        return True
    first = found[0].name if found and not found[0].lead else None
    if first and not first.lower and (first.is_person or first.is_guise):
        # "Ser Alyn turns up for the joust" tells no story.
        headed_for = any(
            a.folded in ("for", "in", "to") and b.type is Is.EVENT
            for a, b in zip(tokens, tokens[2:], strict=False)
        )
        return headed_for or not _is_story(found[0].tail[:2])
    if said & _CHEERS:
        return False
    brief = len(tokens) < _SHORT or tokens[0].folded in _ASKS_LEAVE
    return brief and any(map(_is_full_name, tokens, tokens[1:])) and not _is_story(tokens)


def _is_full_name(first: Token, second: Token) -> bool:
    if first.folded in TITLES:
        return second.type is Is.WORD
    pair = Name((first, second))
    capitals = all(token.type is Is.WORD and not token.text.islower() for token in pair.tokens)
    return capitals and pair.is_person and words.GRAMMAR_WORDS.isdisjoint(pair.words)


def _is_bracketed_age(token: Token) -> bool:
    return token.type is Is.ASIDE and len(token.inner) == 1 and _has_age([token])


def _has_age(tail: Tokens) -> bool:
    return any(token.type is Is.NUMBER and token.value > 4 for token in flatten(tail[:1]))


def _is_only_unknown_words(tokens: Tokens) -> bool:
    """A few words, mostly not everyday ones, may be a name that was typed oddly."""
    found = [token.folded for token in flatten(tokens) if token.type is Is.WORD]
    if not found or len(found) > 4 or is_speech(tokens):
        return False
    if any(word in words.GRAMMAR_WORDS - words.ALSO_NAMES for word in found):
        return False
    if len(found) > 2 and _is_story(tokens):
        return False
    return not words.GROUPS.intersection(found) and not all(map(is_everyday, found))
