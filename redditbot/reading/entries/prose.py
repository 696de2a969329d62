"""Text that the grammar did not read: which of it the host should see, and which is chatter."""

import re
from enum import Enum, IntEnum, auto
from itertools import pairwise

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.everyday import looks_english
from redditbot.reading.entries.evidence import (
    BRIEF,
    WORD,
    has_figure,
    has_full_name,
    has_title,
    is_proper,
    is_unusual,
    sentences,
    speaks_of_signing_up,
)


class Doubt(Enum):
    """The most pressing comes first. The value is the reason that the host is given."""

    CHANGE = "This may withdraw or change an entry. Edit the entry itself, or use !withdraw."
    QUESTION = "This asks about an entry, and does not clearly make one."
    NAMELESS = "This may be a signup, but no name could be read in it."
    UNCLEAR = "This may be an entry. Put each name on a line of its own, as in: Ser Alyn (34) +2"
    REMARK = "This was not read as an entry. If it is one, write it as: Ser Alyn (34) +2"


class Setting(IntEnum):
    """Where a sentence stands. The further down, the less evidence it needs."""

    PROSE = auto()
    SHORT_COMMENT = auto()
    AMONG_ENTRIES = auto()


# In words.
_TERSE = 8
_LONGEST_REQUEST = 40
_LINK = re.compile(r"\b(?:[ur]/|https?:)\S+")
_SAID = re.compile(r">!|[\w'+()-]+")
# These mean a change wherever they stand. The wider list needs a name or an entry beside it.
_WITHDRAWAL = re.compile(
    r"\b(?:withdr[ae]w\w*|scratch (?:that|me|him|her)|(?:drop|pull|bow)\w* out"
    r"|(?:pull|take|drop|cross|count) (?:me|him|her|us) (?:out|off))\b"
)
_CHANGE = re.compile(
    r"\b(?:^actually|scratch|nevermind|never mind|nvm|disregard|instead|replac\w+|swap\w*"
    r"|remov\w+|switch(?:es|ing)?|correction|make (?:that|it)|should (?:be|have been|read)|i meant"
    r"|no longer|(?:pull|tak|drop|cross|count|bow|sit|leav)\w*(?: \S+){0,5} (?:out|off)"
    r"|(?:not|won't|can't|isn't)(?: \w+){0,2} (?:rid|compet|enter|attend|particip|make it)\w*)\b"
)
_TAKES_PART = re.compile(
    r"\b(?:add(?:s|ing)?|join(?:s|ing)?|rid(?:e|es|ing)|fight(?:s|ing)?|shoot(?:s|ing)?|entr(?:y|ies)"
    r"|regist\w+|enrol\w*|(?:his|her|my) name|the lists|(?:is|are) in$|entered$|hat in)\b"
)
_NAMELESS = re.compile(
    r"\b(?:(?:count|pencil) (?:me|us|him|her|them) in|sign (?:me|us|him|her|them|my \w+) up"
    r"|(?:put|mark|write) (?:me|us|him|her|my \w+) (?:down|in)|(?:add|enter) (?:me|us|him|her|mine)"
    r"|(?:i'?m|i am|we'?re|we are) (?:in|down|game|entering|joining)(?: too| for .{0,30})?$"
    r"|(?:i|we)(?:'ll|'d| will| would| shall| want| wish)(?: \w+){0,2} "
    r"(?:enter|join|ride|joust|compete|participate|sign up|take part)"
    r"|(?:all|both) (?:of )?(?:my|our) (?:\w+ )?(?:knight|character|rider|lad|son|pc)s"
    r"|mystery (?:knight|rider|archer))\b"
    r"|^(?:me too|me as well|ditto|(?:as|see|all of the) above|same|(?:my|the) usual)(?: please)?$"
    r"|^same(?: \w+){0,4} (?:as|for|again)\b|^house \w+ (?:will|shall|sends)\b"
)
_ONE_MORE = re.compile(r"^(?:and|also|plus|maybe) \w+(?: \w+){0,2}$|^(?:my|his|her) \w+(?: too)?$")
# Role-play is told in the past tense, or in the present with these gestures. Signups are not.
_TELLING = words.word_set("""
    was were had sat stood rode went came took gave said spoke drank saw made found held felt knew
    thought left ran fell grew won lost threw drew wore kept led met began could did
    says asks replies answers whispers mutters smiles grins smirks laughs chuckles sighs frowns nods
    shrugs bows curtsies leans looks glances watches stares turns sits drinks sips waves winks
""")
_AT_THE_CLERKS = re.compile(
    r"\b(?:clerk|sign(?:s|ed)?(?: \w+){0,3} up|(?:his|her) name (?:down|for|to|in)|enlisted"
    r"|(?:took to|entered|joined) the (?:lists|joust|melee|archery)|up for the"
    r"|(?:entered|added|joined)(?: too| as .*)?$)"
)
_CHEERS = words.ADDRESSES | {"thanks", "thank", "go", "hail", "hello", "hi"}
_WELL_WISHING = re.compile(r"(?:good|of) luck|\b(?:thank|congrat|wins\b|your?\b)")
_OPENS_CLAUSE = re.compile(r"(?:^|\b(?i:and|but|then),? )(?=(\w+) (\w+))")
_ASKS_LEAVE = words.word_set("can could may might would will is are")
_OPENING_NAME = re.compile(r"(?:(?:[^\W\da-z_][\w'’-]*+|of|the)\b ?){2,8}+")
_ASKING = (
    words.FILLERS | words.PARTICLES | words.ROLES | words.word_set("bring forward time one more")
)
_OPENS_NAMES = words.ROLES | words.BYNAMES | words.ALSO_NAMES | {"the"}
_SPEECH = re.compile('["“”]')


def judge(text: str, setting: Setting) -> Doubt | None:
    """Why the host should look at this, or None if it is chatter."""
    doubts = {_Sentence(sentence, setting).doubt() for sentence in sentences(text)}
    if text.count(" ") >= BRIEF:
        doubts.discard(Doubt.REMARK)  # Any paragraph has some short sentence with a name in it.
    return next((doubt for doubt in Doubt if doubt in doubts), None)


def is_narration(text: str) -> bool:
    found = WORD.findall(text[:200])
    return bool(_SPEECH.search(text)) or (len(found) > 5 and _tells(found))


class _Sentence:
    def __init__(self, text: str, setting: Setting) -> None:
        self.text, self.setting = text, setting
        self.found: list[str] = WORD.findall(_LINK.sub("", text))
        self.said = " ".join(_SAID.findall(text.lower().replace("’", "'")))
        self.brief = len(self.found) <= BRIEF
        self.spoken = bool(_SPEECH.search(text))
        opening = self.said.partition(" ")[0]
        self.asks_leave = "?" in text and not self.spoken and opening in _ASKS_LEAVE
        addressed = self.spoken and "you" in self.said.split()
        self.story = not self.asks_leave and (addressed or _tells(self.found))
        # A title names a person anywhere. Lesser signs count only where little else is said.
        close = setting > Setting.PROSE
        self.titled = has_title(text)
        self.person = self.titled or (close and self.brief and has_full_name(text))
        self.somebody = self.person or (close and _may_name_somebody(self.found))

    def doubt(self) -> Doubt | None:
        if len(self.found) > _LONGEST_REQUEST:
            return None
        if self._changes_entry():
            return Doubt.CHANGE
        signing = speaks_of_signing_up(self.said)
        if self._offers_entry(signing) or _opens_with_person(self.text, self.person):
            return Doubt.QUESTION if "?" in self.text else Doubt.UNCLEAR
        if (self.brief or signing) and _NAMELESS.search(self.said):
            return Doubt.NAMELESS
        if self.setting is Setting.SHORT_COMMENT and self._offers_a_name():
            return Doubt.REMARK
        aside = self.setting is Setting.AMONG_ENTRIES and self.brief and not self.spoken
        return Doubt.REMARK if aside and (self.somebody or _ONE_MORE.search(self.said)) else None

    def _changes_entry(self) -> bool:
        terse = len(self.found) <= _TERSE
        direct = (self.person or self.brief) and (terse or not self.story)
        if direct and _WITHDRAWAL.search(self.said):
            return True
        about_entry = self.setting is Setting.AMONG_ENTRIES or (self.somebody and terse)
        return about_entry and not self.story and bool(_CHANGE.search(self.said))

    def _offers_entry(self, signing: bool) -> bool:
        if has_figure(self.said) and (self.setting is Setting.AMONG_ENTRIES or self._named):
            return True
        if self.story:
            return bool(_AT_THE_CLERKS.search(self.said)) and self._named
        if signing:
            return self._named or (self.brief and any(map(is_unusual, self.found[:1])))
        if self.somebody and _TAKES_PART.search(self.said):
            return True
        if not (self.person and self.brief) or self.spoken or _CHEERS & set(self.said.split()):
            return False
        return self.titled or self.asks_leave or _is_request(self.text, self.found)

    def _offers_a_name(self) -> bool:
        """A plain name opens a clause, and is not cheered or told of: "Late, but Osric Darry"."""
        if self.story or self.spoken or "?" in self.text or _WELL_WISHING.search(self.said):
            return False
        names = _OPENS_CLAUSE.findall(self.text)
        return any(all(is_proper(w) and not looks_english(w.lower()) for w in n) for n in names)

    @property
    def _named(self) -> bool:
        return self.somebody or has_full_name(self.text)


def _may_name_somebody(found: list[str]) -> bool:
    """A proper word, or in a few words, two unusual ones together that may lack their capitals."""
    if any(map(is_proper, found)):
        return True
    unusual = [is_unusual(word) for word in found] if len(found) < _TERSE else []
    return any(map(all, pairwise(unusual)))


def _is_request(sentence: str, found: list[str]) -> bool:
    """Whether it only offers a name, in words that the grammar lacks: "I'll bring Tom Stone"."""
    label, mark, _ = sentence.replace(" - ", ": ").partition(": ")
    rest = found[1:] if mark and " " not in label else found
    return _ASKING.issuperset(word.lower() for word in rest if word.islower() or word is found[0])


def _opens_with_person(sentence: str, person: bool) -> bool:
    """A full name, and then a note or no verb of role-play: "Tom Stone wants a go"."""
    name = _OPENING_NAME.match(sentence)
    if not name or not has_full_name(name[0]):
        return False
    first = name[0].split()[0].lower()
    if not (is_unusual(first) or first in _OPENS_NAMES):
        return False
    rest = sentence[name.end() :]
    if rest.startswith(("-", "–", "—", "(")):
        return True
    found = WORD.findall(rest)
    told = _tells(found if len(found) > BRIEF else found[:2])
    return person and not told and words.ADDRESSES.isdisjoint(found)


def _tells(found: list[str]) -> bool:
    return any(
        word in _TELLING or (word.islower() and len(word) > 4 and word.endswith("ed"))
        for word in found
    )
