"""Whether words that have the shape of an entry are one, or only a short remark."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.details import NotAnEntry
from redditbot.reading.entries.drafts import Draft, Weak
from redditbot.reading.entries.everyday import is_everyday, looks_english
from redditbot.reading.entries.phrases import Name
from redditbot.reading.entries.sentences import Sentence
from redditbot.reading.entries.tokens import Is
from redditbot.reading.names import name_key

_MOST_PLAIN_WORDS = 4
_YEARS = range(1900, 2200)
_VERB = re.compile(r"[bdgkmnpt]s$")
_ACRONYM = re.compile(r"(?![IVXL]+$)[A-Z]{2,}")
_GLUED_FIGURE = re.compile(r"[^\W\d]-\d+$")


def weigh(sentence: Sentence, exclaimed: bool, known: Collection[str] = ()) -> None:
    """Raises NotAnEntry for a remark, and marks the names that might be one.

    `known` holds the keys of names that the ledger knows.
    """
    exclaimed = exclaimed and all(token.folded != "please" for token in sentence.tokens)
    for draft in sentence.drafts:
        # A mystery knight with no name is entered only by a sentence that says little else.
        plain = not draft.noted or len(sentence.tokens) < _MOST_PLAIN_WORDS + 2
        if not draft.names and not (draft.mystery and (sentence.sure or plain)):
            raise NotAnEntry
        name = draft.head
        sure = sentence.sure or bool(known and name and name_key(name.text) in known)
        if name:
            _check_shape(draft, name, sure)
            if not sure:
                draft.weak = _weakness(draft, name, sentence.declared, exclaimed)
        elif not (sure or sentence.declared or draft.has_figures or draft.masked):
            raise NotAnEntry  # "As soon as the rain stops"
        draft.vouched = sure or sentence.declared
    _check_surnames(sentence)


def settle(drafts: Sequence[Draft]) -> None:
    """Lets the entries of one list vouch for each other."""
    serials = {(d.head.text.casefold(), d.serial.value) for d in drafts if d.head and d.serial}
    stems = Counter(stem for stem, _ in serials)
    alike = Counter(draft.weak for draft in drafts)
    for draft in drafts:
        if draft.head and draft.serial:
            sharers = stems[draft.head.text.casefold()]
            draft.numbered = _is_numbered(draft) or sharers > 1
            if sharers == 2 and draft.head.is_person and not _is_numbered(draft):
                draft.warnings.append("The number was taken as part of the name, not as an age.")
        if draft.weak is not Weak.EVERYDAY and alike[draft.weak] >= max(3, len(drafts) / 2):
            draft.weak = None


def _is_numbered(draft: Draft) -> bool:
    if not (draft.head and draft.serial):
        return False
    own = [word for word in draft.head.proper if word not in words.PLACEHOLDERS | {"mystery"}]
    return not own or draft.serial.text[0] in "0#"


def _check_shape(draft: Draft, name: Name, sure: bool) -> None:
    if name.is_role and not (name.is_guise or _is_numbered(draft) or (sure and not name.single)):
        raise NotAnEntry
    if len(name.proper) > _MOST_PLAIN_WORDS:
        draft.warnings.append("This is long for a name. Check that it is only one.")
    if not name.single and _GLUED_FIGURE.search(name.text):
        draft.warnings.append("The number was taken as part of the name. A bonus needs a space.")
    if len(name.proper) > 2 and name.words[-1] in words.SKILLS and "the" not in name.words:
        draft.warnings.append("The end of this name may be a skill.")


def _weakness(draft: Draft, name: Name, declared: bool, exclaimed: bool) -> Weak | None:
    if _is_numbered(draft) and name.single and (name.is_role or not draft.noted):
        return None
    if (len(name.text) == 1 and name.text.isupper()) or draft.masked or name.is_guise:
        return None
    if draft.serial and draft.serial.value in _YEARS and not name.titled:
        raise NotAnEntry
    backed = draft.has_figures or declared
    if name.is_everyday and not (backed and _may_be_given_name(draft, name)):
        raise NotAnEntry
    if exclaimed and not backed:
        raise NotAnEntry
    if name.lower:
        return _lower_case_weakness(draft, name)
    odd = [word for word in name.proper if word in words.GRAMMAR_WORDS and len(word) > 1]
    if odd and odd != ["will"]:
        if not (draft.has_figures or name.titled or words.ALSO_NAMES.issuperset(odd)):
            raise NotAnEntry
        return Weak.EVERYDAY
    if name.is_everyday and name.words[0] != "will":
        return Weak.EVERYDAY
    return None if backed or name.titled else _bare_weakness(draft, name)


def _may_be_given_name(draft: Draft, name: Name) -> bool:
    """Both "Hope (12)" and "Will Strong +2" are entries; "Agreed +1" and "Round 2" are not."""
    aged = any(mark.type is not Is.BONUS and mark.value > 4 for mark in draft.marks)
    return not name.lower and (aged or name.words[0] in words.ALSO_NAMES)


def _lower_case_weakness(draft: Draft, name: Name) -> Weak | None:
    """With no capitals to show where the name ends, any English in it is suspect."""
    proper = [word for word in name.proper if word not in words.ALSO_NAMES]
    if len(proper) > 3:
        raise NotAnEntry
    if draft.has_figures:
        return Weak.EVERYDAY if any(map(is_everyday, proper)) or len(proper) > 2 else None
    if any(map(looks_english, proper)) or (draft.noted and not name.titled):
        raise NotAnEntry
    if not name.titled and (not name.text.islower() or _VERB.search(name.words[0])):
        raise NotAnEntry
    return Weak.LOWER_CASE


def _bare_weakness(draft: Draft, name: Name) -> Weak | None:
    if name.single and draft.noted and any(map(looks_english, name.words)):
        raise NotAnEntry
    if name.text.lower() == name.text.upper():
        return Weak.CASELESS
    if name.single:
        return None if any(character.isdigit() for character in name.text) else Weak.ONE_WORD
    if name.words and name.words[0] in words.PLACEHOLDERS:
        return None
    remark = [word for word in name.proper if is_everyday(word) and word not in words.SKILLS]
    if name.text[0].isdigit() or (len(remark) > 1 and not name.has_article):
        raise NotAnEntry
    if remark and remark[0] == name.words[0]:
        # "Poor Edmure" is a remark about somebody, and "Little Tom" is somebody.
        if remark[0] not in words.BYNAMES | words.ALSO_NAMES:
            raise NotAnEntry
        return None if name.is_person and not name.is_everyday else Weak.EVERYDAY
    if not name.text.isupper() and any(_ACRONYM.fullmatch(token.text) for token in name.tokens):
        draft.warnings.append("Part of this is in capitals. Check that it is a name.")
    return Weak.EVERYDAY if remark or name.has_article else None


def _check_surnames(sentence: Sentence) -> None:
    """There may be two Garlands in "Leof and Mott Garland", and one rider in "Alyn, Dun Carrow"."""
    heads = [(draft, draft.head) for draft in sentence.drafts if draft.head]
    if len(heads) < 2:
        return
    last = heads[-1][1]
    for draft, name in heads[:-1]:
        if name.single and not last.single and not (last.has_article or last.titled):
            draft.warnings.append("Only a first name was read. It may share the surname after it.")
    listed = len(heads) > 2 or any(token.type is Is.AND for token in sentence.tokens)
    if not listed and not _is_peer(*heads):
        heads[1][0].warnings.append("This may be the home or house of the entry before it.")


def _is_peer(before: tuple[Draft, Name], after: tuple[Draft, Name]) -> bool:
    """Whether the second of two names is plainly a character too."""
    (first, first_name), (second, name) = before, after
    return (
        name.titled
        or name.is_guise
        or (first.has_figures and second.has_figures)
        or first.heading != second.heading
        or first_name.words[-1:] == name.words[-1:]
        or first_name.words[:1] == name.words[:1]
    )
