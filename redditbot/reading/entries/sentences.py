"""The grammar of a sentence that enters characters.

sentence := opener* entry (joint entry)*
opener   := events | "please add" | "House Stone"
entry    := name detail* (joint detail+)*
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.details import (
    NotAnEntry,
    add_details,
    add_phrase,
    cue_of,
    is_afterthought,
    is_prose,
)
from redditbot.reading.entries.drafts import Cue, Draft
from redditbot.reading.entries.phrases import Name, Phrase, is_filler, is_gear, phrases
from redditbot.reading.entries.tokens import FIGURES, Is, Token, Tokens, events_in, flatten, spell
from redditbot.reading.event_names import event_names

_NOTE_OPENERS = words.word_set("from for representing due because since after with w by via per")
_MOST_SHARING = 16


@dataclass
class Sentence:
    """What one sentence holds. Reading raises NotAnEntry if it is not a list of entries."""

    tokens: Tokens
    # Whether it is known to be meant as entries, so that any words may be a name.
    sure: bool = False
    drafts: list[Draft] = field(default_factory=list)
    # Words in the list that may be one more character, or only describe the last.
    strays: list[str] = field(default_factory=list)
    heading: frozenset[str] | None = None
    _opened: bool = False
    _cue: Cue | None = None
    # After a note, commas part skills or epithets, until something is plainly a new entry.
    _in_note: bool = False
    _after_heading: bool = False
    # After a label such as "Wife:".
    _labelled: bool = False

    def read(self) -> "Sentence":
        found = phrases(self.tokens)
        for at, phrase in enumerate(found):
            if self._is_heading(phrase, found[at + 1 : at + 2]):
                self.heading, self._after_heading = events_in(phrase.tokens), True
            elif not self.drafts:
                self._open(phrase, found[at + 1 : at + 2])
            elif self._after_heading or self._is_next_entry(phrase):
                self._begin(phrase)
            else:
                self._describe(phrase)
            self._cue = cue_of(phrase.tokens)
            if self.drafts and self.drafts[-1].overgrown:
                raise NotAnEntry
        if not self.drafts:
            raise NotAnEntry
        self._check_sense()
        return self

    @cached_property
    def _text(self) -> str:
        return spell(self.tokens)

    @cached_property
    def declared(self) -> bool:
        """Whether it says in words that somebody is entered."""
        verbs = words.SUBMITS | words.COMPETES
        is_in = [token.folded for token in self.tokens[-2:]] in (["is", "in"], ["are", "in"])
        return is_in or any(t.folded in verbs or t.type is Is.EVENT for t in self.tokens)

    def _is_heading(self, phrase: Phrase, following: list[Phrase]) -> bool:
        """The second event of "Joust: Alyn, Melee: Bors"."""
        return (
            self.heading is not None
            and bool(self.drafts)
            and events_in(phrase.tokens) is not None
            and not is_prose(phrase.tokens)
            and any(after.follows(Is.DASH) and after.name is not None for after in following)
        )

    def _open(self, phrase: Phrase, following: list[Phrase]) -> None:
        name = phrase.name
        masked = any(token.type in (Is.MYSTERY, Is.SPOILER) for token in phrase.tokens)
        if name and _is_label(name, phrase, following):
            self._labelled = name.is_role and not name.is_group and following[0].follows(Is.DASH)
            return
        if name or masked:
            self._begin(phrase)
        elif is_prose(phrase.tokens) or any(t.type in FIGURES for t in flatten(phrase.tokens)):
            raise NotAnEntry
        else:
            if (events := events_in(flatten(phrase.tokens))) is not None:
                self.heading = events | (self.heading or frozenset())
            self._opened |= any(map(is_filler, phrase.tokens))

    def _begin(self, phrase: Phrase) -> None:
        draft = Draft(self._text, heading=self.heading)
        self.drafts.append(draft)
        self._in_note = self._after_heading = False
        if self._labelled:
            draft.warnings.append("The label before this name may mean that it is no entry.")
        name, tail = phrase.name, phrase.tail
        if name is None:
            add_details(draft, phrase.tokens)
            return
        _check_lead(phrase.lead, name)
        _check_tail(draft, tail)
        runs_into_event = bool(tail) and tail[0].type is Is.EVENT and not tail[0].text.islower()
        if runs_into_event and not (name.titled or self.sure or tail[-1].type is Is.BONUS):
            raise NotAnEntry  # "Harrenhal Joust" is a heading.
        cue = cue_of(phrase.lead) or self._cue or Cue.HEAD
        if cue is Cue.TRUE and is_afterthought(self.tokens) and len(self.drafts) == 1:
            cue = Cue.HEAD
        draft.names.append((cue, name))
        if tail and tail[0].type is Is.NUMBER and not is_prose(tail[1:2]):
            draft.serial, tail = tail[0], tail[1:]
        add_details(draft, phrase.lead)
        if any(token.folded == "squire" for token in phrase.lead):
            draft.mentioned |= event_names().meant_by("squire")
        if (led := events_in(phrase.lead)) is not None:
            if self.heading and len(self.drafts) == 1 and phrase.follows(Is.AND):
                led |= self.heading  # "Joust and melee Ser Alyn"
                draft.marks.append(Token(Is.EVENT, "", "", events=led))
            self.heading = led
        add_details(draft, tail)
        self._share(phrase)

    def _is_next_entry(self, phrase: Phrase) -> bool:
        name, last = phrase.name, self.drafts[-1]
        listed = phrase.follows(Is.AND)
        if name is None:
            masked = any(token.type is Is.MYSTERY for token in phrase.lead)
            return masked and (listed or last.mystery)
        if self._cue or cue_of(phrase.lead) or (last.mystery and not last.names):
            return False
        if phrase.follows(Is.DASH):
            return name.titled and last.has_figures and not last.disguised
        numbered = any(token.type is Is.NUMBER for token in phrase.tail[:1])
        if numbered and name.words and name.words[-1] in words.PLACEHOLDERS:
            return True
        if name.is_guise or name.has_article:
            return listed or (name.is_guise and (last.disguised or _has_figures(phrase, last)))
        seat = name.is_place and not listed
        if seat or name.is_role or name.is_everyday or (self._in_note and not name.titled):
            return name.is_person and _has_figures(phrase, last)
        if name.lower and not (self.sure or (last.head and last.head.lower)):
            return name.titled
        alike = last.head is not None and last.head.single
        return name.is_person or listed or alike or _has_figures(phrase, last)

    def _describe(self, phrase: Phrase) -> None:
        draft, name = self.drafts[-1], phrase.name
        unnamed = draft.mystery and not draft.names
        if name and not (self._cue or cue_of(phrase.lead) or unnamed):
            self._weigh_beside(draft, phrase, name)
        said = {token.folded for token in phrase.tokens}
        if not draft.has_figures and not self.sure:
            remark = phrase.follows(Is.COMMA, Is.AND) and name is None and is_prose(phrase.tokens)
            if (remark and "of" not in said) or said & words.ADDRESSES or '"' in said:
                raise NotAnEntry
        if phrase.follows(Is.AND) and is_prose(phrase.tokens) and not self._in_note:
            self.strays.append(spell(phrase.tokens))
            return
        self._in_note |= is_prose(phrase.tokens)
        add_phrase(draft, phrase, self._cue)
        self._share(phrase)

    def _weigh_beside(self, draft: Draft, phrase: Phrase, name: Name) -> None:
        """Flags words beside an entry that may be another character, or the real one."""
        if name.is_role or name.is_everyday or name.has_article or is_gear(name.tokens[0]):
            return
        if phrase.follows(Is.DASH):
            bare = draft.head is not None and draft.head.single and not draft.has_figures
            if bare and name.is_person and not name.lower:
                raise NotAnEntry
            if name.is_person and _has_figures(phrase, draft):
                self.strays.append(spell(phrase.tokens))
        elif phrase.joint and name.is_person and not (name.lower or name.is_place):
            self.strays.append(spell(phrase.tokens))
        elif phrase.follows(Is.COMMA) and not self._in_note:
            draft.warnings.append("Words after a comma were taken as a note, not as an entry.")

    def _share(self, phrase: Phrase) -> None:
        """The end of "A and B for the joust" or of "A and B, +1 each" speaks of both."""
        open_text = phrase.tail if phrase.name else phrase.tokens
        tokens = flatten(open_text)
        if len(self.drafts) < 2 or is_prose(tokens):
            return
        shared = any(token.folded in words.SHARERS for token in tokens)
        marks = [token for token in (tokens if shared else open_text) if token.type is Is.EVENT]
        figures = [token for token in tokens if shared and token.type in FIGURES]
        of_last = set(map(id, self.drafts[-1].marks))
        for draft in self.drafts[-_MOST_SHARING:-1]:
            draft.marks.extend(figures)
            events = (id(mark) for mark in draft.marks if mark.type is Is.EVENT)
            if draft.heading is None and of_last.issuperset(events):
                draft.marks.extend(marks)

    def _check_sense(self) -> None:
        """Some sentences have the right words but enter nobody: "Hello, Ser Alyn"."""
        if self.sure or self.declared or any(d.has_figures or d.masked for d in self.drafts):
            return
        named = {id(token) for draft in self.drafts for _, n in draft.names for token in n.tokens}
        spare = [t.folded for t in self.tokens if is_filler(t) and id(t) not in named]
        opened = self._opened or is_filler(self.tokens[0])
        if opened and id(self.tokens[0]) not in named and self.tokens[0].folded != "from":
            raise NotAnEntry
        idle = set(spare) - words.HARMLESS
        if idle and not any(draft.noted for draft in self.drafts):
            raise NotAnEntry


def split_sentences(tokens: Tokens) -> Iterator[tuple[Tokens, Token]]:
    """Each sentence, and the mark that ends it."""
    start = 0
    for at, token in enumerate((*tokens, Token(Is.STOP, "", ""))):
        if token.type is Is.STOP:
            if any(each.type not in (Is.SIGN, Is.DASH) for each in tokens[start:at]):
                yield tokens[start:at], token
            start = at + 1


def _is_label(name: Name, phrase: Phrase, following: list[Phrase]) -> bool:
    """The first words of "House Stone: Alyn, Bors" or "mossyboots - Ser Alyn"."""
    if not following or phrase.tail or name.is_guise or (after := following[0].name) is None:
        return False
    if name.is_role:
        return not after.is_role and (following[0].follows(Is.DASH) or after.titled)
    vague = name.single or name.is_everyday
    return vague and following[0].follows(Is.DASH) and after.titled


def _has_figures(phrase: Phrase, last: Draft) -> bool:
    """Whether the phrase gives a figure that the last entry already has."""
    figures = set(FIGURES) - {Is.DECLARED}
    given = {token.type is Is.BONUS for token in flatten(phrase.tail) if token.type in figures}
    marks = [*last.marks, *([last.serial] if last.serial else [])]
    return any((mark.type is Is.BONUS) in given for mark in marks if mark.type in figures)


def _check_lead(lead: Tokens, name: Name) -> None:
    """A knight is not entered by "I will fight Ser Alyn"."""
    said = {token.folded for token in lead if token.type is Is.WORD}
    if cue_of(lead) or said & words.SUBMITS or any(token.type is Is.MYSTERY for token in lead):
        return
    if said & words.COMPETES or (events_in(lead) is not None and (said or not name.titled)):
        raise NotAnEntry


def _check_tail(draft: Draft, tail: Tokens) -> None:
    """Words straight after a name make a sentence about it, unless they open a note."""
    for at, token in enumerate(tail):
        if token.type in (Is.ALIAS, Is.TRUTH):
            return
        if token.type is Is.SIGN:
            draft.warnings.append("There are signs beside this name that were not understood.")
        lower_next = any(after.text.islower() for after in tail[at + 1 : at + 2])
        if token.folded in ("from", "representing") and not lower_next:
            return
        if token.type is not Is.WORD or is_filler(token):
            continue
        figured = any(before.type in (*FIGURES, Is.ASIDE) for before in tail[:at])
        opener = token.folded in _NOTE_OPENERS or (at > 0 and tail[at - 1].folded in _NOTE_OPENERS)
        if is_gear(token) or (figured and (opener or token.folded in words.SKILLS)):
            return
        if opener and any(word.folded in words.GROUPS for word in tail[at : at + 2]):
            return
        if token.folded in words.KIN and any(word.folded == "of" for word in tail[at:]):
            return
        if not figured or token.text.islower():
            raise NotAnEntry
        draft.warnings.append("Words after the figures were left out. Check the name.")
        return
