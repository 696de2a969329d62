"""The lines of a comment or a list, read in order: headings, forms, tables and sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.columns import Column, Field, read_header, read_row
from redditbot.reading.entries.details import NotAnEntry
from redditbot.reading.entries.drafts import Draft
from redditbot.reading.entries.headings import heading_events, is_title, title_events
from redditbot.reading.entries.plausibility import weigh
from redditbot.reading.entries.prose import Doubt, judge
from redditbot.reading.entries.sentences import Sentence, continue_entry
from redditbot.reading.entries.tally import Leftover, Tally
from redditbot.reading.entries.tokens import Is, Token, Tokens, events_in, tokenize
from redditbot.reading.markup import Line, Style
from rules.terms import Kind

LONGEST_LINE = 10_000

_MOST_AMENDED = 16
_COMMAND = re.compile(r"(?:\+?/?u/[\w-]+[,:]? ?)?![^\W\d_]")
_PREFIX = re.compile(
    r"(?:[•·▪◦‣*+–—-]+ ?(?=\D)|\#\d{1,4}[.):]? ?|\d{1,4}(?:[.):]| [-–|]) ?(?=\D)|[a-z]\) "
    r"|[\[(](?:m|meta|ooc|edit)[\])]:? ?|(?:m|meta|ooc|edit|eta|update|p\.?s\.?)(?: ?\d)? ?[:–-] ?"
    r"|//){1,3}",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^\W\d][\w'()/& ]{0,30}?) ?(?::|=| [-–]) ?(.*)")
_QUOTED = re.compile(r"[\"“]([^\"“”.!?]*[^\"“”.!?,])[\"”],*")
_NOBODY = re.compile(r"(?:none|nobody|no one|n/a|no|nil)\W*$", re.IGNORECASE)
_NOT_AN_ENTRY = "This was not read as an entry. If it is one, write it as: Ser Alyn (34) +2"


class Source(Enum):
    COMMENT = auto()  # may be chatter
    LIST = auto()  # a file: chatter is listed too
    COMMAND = auto()  # the argument of a command: any words may be a name


@dataclass
class LineReader:
    source: Source
    tally: Tally = field(default_factory=Tally)
    # The columns of rows that have no header above them.
    assumed: Sequence[Column] | None = None
    _section: frozenset[Kind] | None = None
    _columns: Sequence[Column] | None = None
    # The entry that a line such as "Age: 26" would add to.
    _last: Draft | None = None
    _in_form: bool = False
    # Under a label such as "Reserves:" or "Withdrawn:".
    _hedged: bool = False

    def read(self, lines: Iterable[Line]) -> Tally:
        self.tally.one_author = self.source is not Source.LIST
        for line in lines:
            self._read_line(line)
        return self.tally

    def leave(self, text: str, reason: str) -> None:
        self.tally.leftovers.append(Leftover(text, reason, self._section))

    def _read_line(self, line: Line) -> None:
        text = line.text
        if not any(character.isalnum() for character in text) or text in ("[deleted]", "[removed]"):
            return
        if len(text) > LONGEST_LINE:
            self.leave(text[:LONGEST_LINE], "This line is too long to be read.")
        elif line.style in (Style.QUOTE, Style.RUN_ON) or text.startswith("> "):
            if self.source is not Source.COMMENT or (
                line.style is Style.RUN_ON and LineReader(self.source).read([Line(text, 0)]).drafts
            ):
                self.leave(text, "This shows as a quotation, so it was not entered.")
        elif _COMMAND.match(text):
            if self.source is Source.LIST:
                self.leave(text, "This is a command, not an entry.")
        elif "~~" in text:
            self.leave(text, "This seems to be partly struck out.")
        elif not self._read_cells(line):
            self._read_text(_bare(text), line.style is Style.ITEM)

    def _read_cells(self, line: Line) -> bool:
        cells = line.cells or tuple(cell.strip() for cell in _unframed(line.text).split("|"))
        if len(cells) < 2 and not line.cells:
            self._columns = None
            return False
        if header := read_header(cells):
            self._columns = header
            return True
        columns = self._columns or (self.assumed if line.cells else None)
        if columns is None:
            return False
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and (events := heading_events(filled[0])) is not None:
            self._section = events
            return True
        try:
            drafts = read_row(columns, cells)
        except NotAnEntry:
            private = any(column.field is Field.ALIAS for column in columns)
            reason = "This row has no clear name, or names no known event."
            self.tally.leftovers.append(Leftover(line.text, reason, self._section, private))
            return True
        for draft in drafts:
            draft.source = line.text
        self._keep(drafts)
        return True

    def _read_text(self, text: str, item: bool) -> None:
        events = heading_events(text)
        if events is not None:
            self._read_heading(text, events, item)
        elif not self._read_field(text):
            self._read_sentences(text, sure=self.source is Source.COMMAND)

    def _read_heading(self, text: str, events: frozenset[Kind], item: bool) -> None:
        """Events listed or labelled under a name are that character's."""
        labelled = text.casefold().startswith("event")
        if self._last and self._last.heading is None and (item or labelled):
            self._last.marks.append(Token(Is.EVENT, text, text, events=events))
            return
        self._section, self._last = events, None
        self._in_form = self._hedged = False

    def _read_field(self, text: str) -> bool:
        """A line of a form, such as "Name: Kellan Roe" or "Trait: Strong"."""
        found = _LABEL.fullmatch(text)
        if not found:
            return False
        label = [word for word in re.findall(r"\w+", found[1].casefold()) if word != "s"]
        value = found[2]
        if _NOBODY.match(value) and (self._last or title_events(found[1]) is not None):
            return True
        if _is_name_label(label):
            self._read_sentences(value, sure=True)
            self._in_form = bool(value)
            return True
        figure = label[-1] in ("age", "bonus", "modifier", "mod", "alias", "identity", "name")
        if figure or self._last is None or title_events(found[1]) is not None:
            return False
        if label[0] == "mystery":
            self._last.mystery = True
            self._add_to_last(tokenize("" if value.casefold() == "yes" else f"as {value}"))
            return True
        known = words.NOTE_LABELS.issuperset(label)
        if not known and not (self._in_form and len(label) < 3 and label[0] not in words.ROLES):
            return False
        if re.search(r"\+ ?\d", value):
            self._last.warnings.append("A figure in a note was not used. Give one total bonus.")
        return True

    def _read_sentences(self, text: str, sure: bool) -> None:
        unread: list[Doubt | None] = []
        told = False
        for tokens, stop in _sentences(tokenize(text)):
            if "?" not in stop and self._read_sentence(tokens, sure, "!" in stop, told):
                continue
            doubt = judge((*tokens, Token(Is.STOP, stop, stop)))
            if self._last and self._last.weak and self._last.source in text and doubt is None:
                # "Gods. What a day."
                self.tally.drafts.pop()
                doubt = Doubt.UNCLEAR
            self._last = None if len(tokens) > 3 or doubt or not sure else self._last
            told |= len(tokens) > 4
            unread.append(doubt)
        if unread:
            self._leave_prose(text, next(filter(None, unread), None) or judge(tokenize(text)))

    def _read_sentence(self, tokens: Tokens, sure: bool, exclaimed: bool, told: bool) -> bool:
        if self._add_to_last(tokens):
            return True
        try:
            sentence = Sentence(tokens, sure).read()
            weigh(sentence, exclaimed)
        except NotAnEntry:
            return False
        if told and not sentence.declared and not any(d.has_figures for d in sentence.drafts):
            return False
        if sentence.heading is not None and tokens[0].type is Is.EVENT:
            self._section = sentence.heading
        self._keep(sentence.drafts)
        self._in_form = False
        for stray in sentence.strays:
            private = any(draft.disguised for draft in sentence.drafts)
            reason = "This may be one more entry, or only a note."
            self.tally.leftovers.append(
                Leftover(stray, reason, sentence.drafts[-1].events, private)
            )
        return True

    def _add_to_last(self, tokens: Tokens) -> bool:
        try:
            return self._last is not None and continue_entry(self._last, tokens)
        except NotAnEntry:
            return False

    def _keep(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            if draft.heading is None:
                draft.heading = self._section
            if self._hedged:
                draft.warnings.append("The line above this list puts it in doubt.")
        self.tally.drafts.extend(drafts)
        self._last = drafts[-1] if drafts else None

    def _leave_prose(self, text: str, doubt: Doubt | None) -> None:
        if doubt is Doubt.CHANGE and self.tally.one_author:
            for draft in self.tally.drafts[-_MOST_AMENDED:]:
                draft.warnings.append("A later line may change this entry.")
        tokens = tokenize(text[:200])
        if is_title(tokens):
            events = events_in(tokens)
            self._section = self._section if events is None else events
            said = {token.folded.removesuffix("s") for token in tokens}
            self._hedged = bool(said & (words.HEDGES | words.WITHDRAWALS))
        if doubt:
            self.leave(text, doubt.value)
        elif self.source is not Source.COMMENT:
            self.leave(text, _NOT_AN_ENTRY)


def _is_name_label(label: Sequence[str]) -> bool:
    others = words.NAME_LABELS | {"and", "house", "full", "title", "age", "my"}
    named = label[0] in words.NAME_LABELS or label[0] in ("full", "my")
    return named and others.issuperset(label) and not words.NAME_LABELS.isdisjoint(label)


def _bare(text: str) -> str:
    """A line without its bullet, its number, "Edit:" or the quotes around the whole of it."""
    prefix = _PREFIX.match(text)
    rest = text[prefix.end() :] if prefix else text
    quoted = _QUOTED.fullmatch(rest)
    return quoted[1] if quoted else rest


def _unframed(text: str) -> str:
    return text.removeprefix("|").removesuffix("|")


def _sentences(tokens: Tokens) -> Iterator[tuple[Tokens, str]]:
    start = 0
    for at, token in enumerate((*tokens, Token(Is.STOP, "", ""))):
        if token.type is Is.STOP:
            if any(each.type not in (Is.SIGN, Is.DASH) for each in tokens[start:at]):
                yield tokens[start:at], token.folded
            start = at + 1
