"""Tokens grouped into phrases: what stands between two commas or dashes.

phrase := lead-in word* [name] detail*
name   := (title | word | particle | nickname)+
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.everyday import is_everyday
from redditbot.reading.entries.tokens import FIGURES, Is, Token, Tokens, spell
from redditbot.reading.names import TITLES

_JOINTS = (Is.COMMA, Is.AND, Is.DASH)
_LEADING = (Is.EVENT, Is.LINK, Is.MYSTERY, Is.ALIAS, Is.TRUTH, Is.AGE, Is.BONUS)
_NO_SURNAMES = words.GRAMMAR_WORDS | TITLES | {"the"}
_SEVERAL = words.word_set("sons daughters brothers sisters twins boys lads sers sirs lords")
_TIER = re.compile(r"t\d")
# Far past the longest name allowed. It keeps the search for names linear.
_MOST_WORDS = 45


@dataclass(frozen=True)
class Name:
    """A run of words that has the shape of a name."""

    tokens: Tokens

    @cached_property
    def text(self) -> str:
        return spell(self.tokens)

    @cached_property
    def words(self) -> list[str]:
        return [token.folded.rstrip(".") for token in self.tokens if token.type is Is.WORD]

    @cached_property
    def proper(self) -> list[str]:
        """The words that are neither title nor particle."""
        return [word for word in self.words if word not in TITLES and word not in words.PARTICLES]

    @property
    def titled(self) -> bool:
        return len(self.tokens) > 1 and not TITLES.isdisjoint(self.words[:1]) and not self.is_role

    @property
    def single(self) -> bool:
        return len(self.tokens) == 1

    @property
    def lower(self) -> bool:
        """Whether it has words in lower case that a name would capitalise."""
        return any(
            _is_lower(token) and token.folded not in words.PARTICLES for token in self.tokens
        )

    @cached_property
    def _noun(self) -> list[str]:
        """The words between "the" and "of". A number makes them a name: Knight 3 of Ashford."""
        if any(token.type is Is.NUMBER for token in self.tokens):
            return []
        rest = self.words[self.has_article :]
        return rest[: rest.index("of")] if "of" in rest else rest

    @property
    def has_article(self) -> bool:
        return self.words[:1] == ["the"]

    @property
    def is_guise(self) -> bool:
        """The Ochre Knight, or Knight of Rushes; but not Tom Knight."""
        styled = self.has_article or self.words[1:2] == ["of"] or self.words[:1] == ["mystery"]
        return styled and len(self.words) > 1 and not words.GUISES.isdisjoint(self._noun[-1:])

    @property
    def is_role(self) -> bool:
        """Hedge Knight, Heir to Stonehelm, House Stone."""
        return self.is_group or (bool(self._noun) and words.ROLES.issuperset(self._noun))

    @property
    def is_group(self) -> bool:
        return not words.GROUPS.isdisjoint(self.words[:1])

    @property
    def is_place(self) -> bool:
        return not (self.titled or "of" in self.words or words.PLACES.isdisjoint(self.words[-1:]))

    @property
    def is_everyday(self) -> bool:
        made_up = len(self.words) == 2 and self.words[0] in words.PLACEHOLDERS  # Player One
        remark = bool(self.proper) and all(map(is_everyday, self.proper))
        return remark and not (self.titled or made_up)

    @property
    def is_person(self) -> bool:
        """Whether it could be nothing but somebody's name."""
        if self.titled:
            return True
        plain = self.is_role or self.is_everyday or self.has_article
        return not (self.single or plain or words.SKILLS.issuperset(self.words[-1:]))


@dataclass(frozen=True)
class Phrase:
    joint: Token | None
    lead: Tokens
    name: Name | None
    tail: Tokens

    @property
    def tokens(self) -> Tokens:
        return (*self.lead, *(self.name.tokens if self.name else ()), *self.tail)

    def follows(self, *joints: Is) -> bool:
        return self.joint is not None and self.joint.type in joints


def phrases(tokens: Tokens) -> list[Phrase]:
    found: list[Phrase] = []
    joint: Token | None = None
    start = 0
    for at, token in enumerate((*tokens, None)):
        if token is None or token.type in _JOINTS:
            if at > start:
                found.extend(_split(joint, tokens[start:at]))
            joint, start = token, at + 1
    return found


def is_filler(token: Token) -> bool:
    return token.type is Is.WORD and token.folded in words.FILLERS


def is_gear(token: Token) -> bool:
    return token.folded in words.TAGS or bool(_TIER.fullmatch(token.folded))


def _split(joint: Token | None, tokens: Tokens) -> Iterator[Phrase]:
    """One phrase, or several where entries run on with nothing between them."""
    start = 0
    while start < len(tokens):
        first = start
        while first < len(tokens) and _leads(tokens, first):
            first += 1
        last = _name_end(tokens, first)
        if first < last < len(tokens) and _is_second_title(tokens, first, last):
            end = last
        else:
            later = range(last + 1, len(tokens))
            end = next((at for at in later if _runs_on(tokens, at)), len(tokens))
        yield Phrase(joint, tokens[start:first], _name(tokens[first:last]), tokens[last:end])
        joint, start = None, end


def _name(tokens: Tokens) -> Name | None:
    if len(tokens) == 1 and tokens[0].type is Is.NICKNAME:
        inner = tokens[0].inner
        return Name(inner) if inner and _name_end(inner, 0) == len(inner) else Name(tokens)
    return Name(tokens) if tokens else None


def _leads(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    owned = at > 0 and tokens[at - 1].folded in ("my", "his", "her", "our")
    relation = token.folded in words.KIN or token.folded in ("squire", "knight", "page")
    several = token.folded in _SEVERAL
    if (owned and relation) or (several and all(t.folded != "of" for t in tokens[at : at + 2])):
        return True
    return token.type in _LEADING or (is_filler(token) and not _begins_name(tokens, at))


def _begins_name(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    if token.type is not Is.WORD:
        return token.type is Is.NICKNAME
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    if after is None or after.type in (*FIGURES, Is.ASIDE):
        if not at and (token.folded in words.ALSO_NAMES or token.text in ("A", "I", "Name")):
            return True
    elif token.folded == "the":
        return after.type is Is.WORD and not is_filler(after)
    elif token.folded in words.ALSO_NAMES and not at:
        plain = after.folded not in _NO_SURNAMES
        return after.type is Is.WORD and plain and _is_lower(token) == _is_lower(after)
    return token.folded not in words.GRAMMAR_WORDS and token.folded not in ("of", "the")


def _name_end(tokens: Tokens, start: int) -> int:
    if start == len(tokens) or not _begins_name(tokens, start):
        return start
    end = start + 1
    # A phone capitalises only the first word, so the second shows how the name is typed.
    capitals = False
    for at in range(start + 1, min(len(tokens), start + _MOST_WORDS)):
        token = tokens[at]
        if _is_inner_number(tokens, at):
            continue
        if token.type not in (Is.WORD, Is.NICKNAME) or _ends_name(tokens, start, at):
            break
        if _is_lower(token) and token.folded in words.PARTICLES:
            continue
        if _is_lower(token) and (capitals or _is_grammar(tokens, at)):
            break
        capitals = capitals or (token.type is Is.WORD and not _is_lower(token))
        end = at + 1
    return end


def _is_inner_number(tokens: Tokens, at: int) -> bool:
    return (
        tokens[at].type is Is.NUMBER
        and tokens[at - 1].folded in words.PLACEHOLDERS
        and any(after.folded == "of" for after in tokens[at + 1 : at + 2])
    )


def _is_grammar(tokens: Tokens, at: int) -> bool:
    word = tokens[at].folded
    if word in words.ALSO_NAMES and tokens[at - 1].folded in TITLES:
        return False
    return word in words.GRAMMAR_WORDS or word in words.KIN


def _ends_name(tokens: Tokens, start: int, at: int) -> bool:
    token = tokens[at]
    if is_gear(token):
        return tokens[at - 1].folded not in TITLES | words.PLACEHOLDERS
    after = tokens[at + 1 : at + 2]
    if is_filler(token) and token.folded != "the" and tokens[at - 1].folded not in TITLES:
        return any(is_filler(word) or word.type is Is.EVENT for word in after)
    return _is_second_title(tokens, start, at)


def _is_second_title(tokens: Tokens, start: int, at: int) -> bool:
    """Ser Alyn Stone Ser Bors Stone is two names, as lines run together when copied."""
    before = tokens[at - 1].folded
    return (
        tokens[at].folded in ("ser", "sir", "lord", "lady")
        and at - start > 1
        and before not in words.ROLES | words.PARTICLES
        and any(after.type is Is.WORD for after in tokens[at + 1 : at + 2])
    )


def _runs_on(tokens: Tokens, at: int) -> bool:
    """Whether a full name begins straight after another's figures."""
    if tokens[at - 1].type not in (*FIGURES, Is.ASIDE) or _is_lower(tokens[at]):
        return False
    name = _name(tokens[at : _name_end(tokens, at)])
    return name is not None and name.is_person and not name.lower and not is_gear(tokens[at])


def _is_lower(token: Token) -> bool:
    return token.type is Is.WORD and token.text.islower() and not token.text[0].isdigit()
