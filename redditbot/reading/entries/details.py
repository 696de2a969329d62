"""What follows a name: figures, events, an alias, and notes such as a house or a skill."""

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.drafts import AGES, Cue, Draft
from redditbot.reading.entries.phrases import Phrase, is_filler, is_gear, phrases
from redditbot.reading.entries.tokens import FIGURES, Is, Token, Tokens, events_in, flatten

_CUES = {Is.ALIAS: Cue.ALIAS, Is.TRUTH: Cue.TRUE}
_ABOUT_LAST = ("as ", "he", "she", "rid", "enter", "compet")


class NotAnEntry(Exception):
    """The sentence has left the grammar, and is judged as prose instead."""


def is_prose(tokens: Tokens) -> bool:
    return any(token.type is Is.WORD and not is_filler(token) for token in tokens)


def cue_of(tokens: Tokens) -> Cue | None:
    """What the last of these tokens says about a name that follows it."""
    return _CUES.get(tokens[-1].type) if tokens else None


def is_afterthought(tokens: Tokens) -> bool:
    """Whether they open with "actually", which gives a true name only after an alias."""
    return bool(tokens) and tokens[0].folded in ("actually", "really")


def add_phrase(draft: Draft, phrase: Phrase, cue: Cue | None = None) -> None:
    """Takes in a phrase that describes the draft, and is not an entry of its own."""
    cue = cue_of(phrase.lead) or cue
    name = phrase.name
    if name and (cue or not (name.lower or name.is_everyday or is_prose(phrase.tail))):
        draft.names.append((cue or Cue.BESIDE, name))
        add_details(draft, phrase.lead)
        add_details(draft, phrase.tail if cue else (*name.tokens, *phrase.tail))
    else:
        add_details(draft, phrase.tokens)


def continue_entry(draft: Draft, tokens: Tokens) -> bool:
    """Adds a sentence such as "Age 26" or "Riding as the Grey Knight" to the entry before it."""
    found = phrases(tokens)
    cues = [None, *(cue_of(phrase.tokens) for phrase in found)]
    for phrase, cue in zip(found, cues, strict=False):
        if not (cue or cue_of(phrase.lead)) and (phrase.name or is_prose(phrase.tokens)):
            return False
    if draft.overgrown or not _belongs(draft, tokens):
        return False
    for phrase, cue in zip(found, cues, strict=False):
        add_phrase(draft, phrase, cue)
    return True


def _belongs(draft: Draft, tokens: Tokens) -> bool:
    """Whether these details can be the draft's, and are not a mystery knight of their own."""
    kinds = {token.type for token in flatten(tokens)}
    styled = draft.disguised or (draft.head is not None and draft.head.has_article)
    if Is.SPOILER in kinds:
        return styled and not kinds & {Is.ALIAS, Is.MYSTERY} and not draft.named(Cue.TRUE)
    if Is.MYSTERY in kinds:
        about_last = tokens[0].type is Is.ASIDE or tokens[0].folded.startswith(_ABOUT_LAST)
        return about_last and not draft.disguised
    if Is.ALIAS in kinds:
        return draft.mystery or not draft.disguised
    if is_afterthought(tokens):
        return styled or draft.head_text.lower().endswith(tuple(words.GUISES))
    return not kinds.isdisjoint((*FIGURES, Is.TRUTH))


def add_details(draft: Draft, tokens: Tokens) -> None:
    cued = next((at for at, token in enumerate(tokens[:-1]) if token.type in _CUES), None)
    own = tokens if cued is None else tokens[:cued]
    prose = is_prose(own)
    draft.noted |= prose
    if prose:
        # "(won the melee)" does not move an entry to the melee.
        draft.mentioned |= events_in(own) or frozenset()
    for at, token in enumerate(own):
        if token.type is Is.NUMBER:
            _add_number(draft, own, at)
        elif token.type is not Is.EVENT or not prose:
            _add_token(draft, token)
    if cued is not None:
        _add_cued(draft, tokens[cued:])


def _add_cued(draft: Draft, tokens: Tokens) -> None:
    if draft.overgrown or sum(token.type in _CUES for token in tokens) > 3:
        raise NotAnEntry
    first, *others = phrases(tokens)
    name = first.name if cue_of(first.lead) else None
    if name is None or (name.lower and name.is_everyday):
        add_details(draft, tokens[1:])
        return
    if tokens[0].folded.replace(".", "") == "aka":
        draft.warnings.append("This was read as a mystery knight's alias, not as a nickname.")
    if is_prose(first.tail):
        draft.warnings.append("Words after the alias were left out of it.")
    for phrase in (first, *others):
        add_phrase(draft, phrase)


def _add_token(draft: Draft, token: Token) -> None:
    if token.type in (Is.AGE, Is.BONUS, Is.ODD, Is.DECLARED, Is.EVENT):
        draft.marks.append(token)
    elif token.type is Is.MYSTERY:
        draft.mystery = True
    elif token.type is Is.ASIDE:
        _add_aside(draft, token.inner)
    elif token.type is Is.SPOILER:
        _add_spoiler(draft, token.inner)
    elif token.folded in words.WITHDRAWALS or token.folded == "out":
        raise NotAnEntry
    elif token.folded in words.HEDGES or (token.type is Is.STOP and "?" in token.folded):
        draft.warnings.append("A note puts this entry in doubt. Check the comment.")


def _add_aside(draft: Draft, tokens: Tokens) -> None:
    cue = None
    for phrase in phrases(tokens):
        add_phrase(draft, phrase, cue)
        cue = cue_of(phrase.tokens)
    if draft.heading is None and any(token.folded in ("also", "too") for token in tokens):
        # "(also melee)" adds to the heading's event, and does not replace it.
        draft.marks = [mark for mark in draft.marks if mark.type is not Is.EVENT]


def _add_spoiler(draft: Draft, tokens: Tokens) -> None:
    """A name in a spoiler is a true name. Anything else there is private, bar its figures."""
    for phrase in phrases([token for token in tokens if token.type is not Is.STOP]):
        name = phrase.name
        if name and not name.is_everyday and not draft.named(Cue.TRUE):
            if is_prose(phrase.tail):
                draft.warnings.append("Only the start of the spoiler was taken as the true name.")
            draft.names.append((Cue.TRUE, name))
            add_details(draft, phrase.tail)
        elif not is_prose(phrase.tokens):
            add_details(draft, phrase.tokens)


def _add_number(draft: Draft, tokens: Tokens, at: int) -> None:
    """In a note, a number may count anything: "won 12 tourneys", "Riding 3"."""
    number = tokens[at]
    before, after = tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 2]
    if is_prose(after) and not is_gear(after[0]):
        if not at and number.value in AGES:
            draft.warnings.append(f"{number.text} in a note was not taken as an age.")
        return
    if is_prose(before) and not is_gear(before[0]) and before[0].folded not in words.ROLES:
        if number.value not in AGES:
            return
        draft.warnings.append(f"{number.text} in a note was read as an age.")
    draft.marks.append(number)
