"""The lines of a comment or a list, read in order: headings, forms, tables and sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.columns import Column, Field
from redditbot.reading.entries.details import NotAnEntry, continue_entry, is_afterthought
from redditbot.reading.entries.drafts import Draft
from redditbot.reading.entries.evidence import (
    BRIEF,
    WORD,
    has_evidence,
    has_figure,
    has_title,
    is_unusual,
    possible_names,
)
from redditbot.reading.entries.forms import read_answer, read_label, unprefixed
from redditbot.reading.entries.headings import heading_events, is_house, is_title, title_events
from redditbot.reading.entries.limits import check_asides, check_entries, count_pieces
from redditbot.reading.entries.plausibility import weigh
from redditbot.reading.entries.prose import Doubt, Setting, judge
from redditbot.reading.entries.rows import read_row
from redditbot.reading.entries.sentences import Sentence, split_sentences
from redditbot.reading.entries.surroundings import Surroundings
from redditbot.reading.entries.tables import TableLine, with_tables
from redditbot.reading.entries.tally import Leftover, Tally
from redditbot.reading.entries.tokens import Is, Token, Tokens, events_in, spell, tokenize
from redditbot.reading.markup import Line, Style, is_placeholder
from redditbot.reading.names import name_key

LONGEST_LINE = 10_000

_MOST_AMENDED = 16
_COMMAND = re.compile(r"(?:\+?/?u/[\w-]+[,:]? ?)?![^\W\d_]")


class Source(Enum):
    COMMENT = auto()  # may be chatter
    LIST = auto()  # a file: chatter is listed too
    NAMES = auto()  # a file that plainly holds nothing but entries
    COMMAND = auto()  # the argument of a command: any words may be a name


@dataclass
class LineReader:
    source: Source
    tally: Tally = field(default_factory=Tally)
    # The columns of rows that have no header above them.
    assumed: Sequence[Column] | None = None
    # The keys of names that the ledger knows.
    known: frozenset[str] = frozenset()
    _section: frozenset[str] | None = None
    # The entry that a line such as "Age: 26" would add to.
    _last: Draft | None = None
    _in_form: bool = False
    _around: Surroundings = field(default_factory=Surroundings)
    _pieces: int = 0
    _asides: int = 0
    # A heading that has nobody under it so far.
    _bare_heading: str = ""
    # Under a label such as "Reserves:" or "Withdrawn:".
    _hedged: bool = False
    # A line such as "House Stone", which enters nobody itself.
    _house: str = ""
    # Whether the last event's heading was in bold, and whether the names under it are not.
    _bold_heading: bool = False
    _plain_names: bool = False
    # Lines such as "Joust: no", which matter if no other line gives the character an event.
    _declined: list[tuple[Draft, Leftover]] = field(default_factory=list)

    def read(self, lines: Iterable[Line]) -> Tally:
        """Raises TooMuch for a comment or a command that is past a limit."""
        self.tally.one_author = self.source in (Source.COMMENT, Source.COMMAND)
        for line, row in with_tables(lines, self.assumed):
            self._read_line(line, row)
            if self.tally.one_author:
                check_entries(len(self.tally.drafts))
        if self.source is Source.COMMENT:
            self._around.weigh(self.tally)
        self.tally.leftovers += (line for draft, line in self._declined if draft.events is None)
        if self._house and not self.tally.drafts:
            self.leave(self._house, Doubt.NAMELESS.value)
        if self._bare_heading and self.tally.drafts and self.tally.drafts[0].heading is None:
            reason = "An event is named below a name. Put it above, or on the same line."
            self.tally.leftovers.append(Leftover(self._bare_heading, reason))
        return self.tally

    def leave(self, text: str, reason: str) -> None:
        self.tally.leftovers.append(Leftover(text, reason, self._section))

    def _spend(self, text: str) -> None:
        if self.tally.one_author:  # A file has limits of its own.
            self._pieces = count_pieces(text, self._pieces)

    def _read_line(self, line: Line, row: TableLine | None) -> None:
        text = line.text
        if not any(character.isalnum() for character in text) or is_placeholder(text):
            return
        if len(text) > LONGEST_LINE:
            self.leave(text[:LONGEST_LINE], "This line is too long to be read.")
        elif line.style in (Style.QUOTE, Style.RUN_ON) or text.startswith("> "):
            run_on = line.style is Style.RUN_ON and self._holds_entry(text)
            if run_on or self.source is not Source.COMMENT:
                self.leave(text, "This shows as a quotation, so it was not entered.")
        elif _COMMAND.match(text):
            if self.source is not Source.COMMENT:
                self.leave(text, "This is a command, not an entry.")
        elif not row and not self._may_be_entry(line):
            self._last = None
            self._leave_prose(unprefixed(text), evident=False)
        elif "~~" in text:
            self.leave(text, "This seems to be partly struck out.")
        else:
            self._spend(text)
            if row:
                self._read_row(line, row)
            else:
                self._read_text(unprefixed(text), line)

    def _holds_entry(self, text: str) -> bool:
        self._spend(text)
        return bool(LineReader(self.source).read([Line(text, 0)]).drafts)

    def _may_be_entry(self, line: Line) -> bool:
        """In a comment, a line needs evidence of its own, or to be a short one after an entry."""
        if self.source is not Source.COMMENT or self._in_form or line.cells:
            return True
        text = unprefixed(line.text)
        follows = bool(self.tally.drafts) and text.count(" ") < BRIEF
        return follows or has_evidence(text) or self._knows(text)

    def _knows(self, text: str) -> bool:
        return bool(self.known) and not self.known.isdisjoint(map(name_key, possible_names(text)))

    def _read_row(self, line: Line, row: TableLine) -> None:
        filled = [cell for cell in row.cells if cell]
        if row.is_header:
            self.tally.tables.append(row.columns)
            return
        if len(filled) == 1 and (events := heading_events(filled[0])) is not None:
            self._section = events
            return
        try:
            drafts = read_row(row.columns, row.cells)
        except NotAnEntry:
            private = any(column.field is Field.ALIAS for column in row.columns)
            reason = "This row has no clear name, or names no known event."
            self.tally.leftovers.append(Leftover(line.text, reason, self._section, private))
            return
        for draft in drafts:
            draft.source, draft.vouched = line.text, True
        self._keep(drafts)

    def _read_text(self, text: str, line: Line) -> None:
        events = heading_events(text)
        if answered := read_answer(text):
            self._read_answer(text, *answered)
        elif events is not None:
            self._read_heading(text, events, line.style is Style.ITEM)
            self._bold_heading = line.bold
        elif self.source is Source.COMMENT and is_house(text):
            self._house, self._hedged = text, False
        elif line.bold and self._is_other_heading(text):
            if any(map(is_unusual, WORD.findall(text))):
                self.leave(text, "This looks like a heading, but names no event that is known.")
            self._last, self._hedged = None, True
        elif not self._read_field(text):
            before = len(self.tally.drafts)
            self._read_sentences(text, sure=self.source in (Source.NAMES, Source.COMMAND))
            if len(self.tally.drafts) > before:
                self._plain_names = self._bold_heading and not line.bold

    def _is_other_heading(self, text: str) -> bool:
        """In bold like the event's heading above it, and unlike the names in between."""
        named = has_title(text) or has_figure(text) or title_events(text) is not None
        return self._plain_names and not named and ":" not in text[:-1]

    def _read_heading(self, text: str, events: frozenset[str], item: bool) -> None:
        """Events listed or labelled under a name are that character's."""
        labelled = text.casefold().startswith("event")
        if self._last and self._last.heading is None and (item or labelled):
            self._last.marks.append(Token(Is.EVENT, text, text, events=events))
            return
        self._section, self._last = events, None
        self._in_form = self._hedged = False
        self._bare_heading = "" if text.endswith(":") else text

    def _read_answer(self, text: str, events: frozenset[str], entered: bool) -> None:
        """An answer under a name is that character's. A yes above the names is their heading."""
        if self._last and not entered and self._last.heading is None:
            self._declined.append((self._last, Leftover(text, Doubt.CHANGE.value, events)))
        elif self._last and entered:
            self._last.marks.append(Token(Is.EVENT, text, text, events=events))
        elif entered:
            self._section = events | (self._section or frozenset())

    def _read_field(self, text: str) -> bool:
        """A line of a form, such as "Name: Kellan Roe" or "Trait: Strong"."""
        label = read_label(text, self._in_form)
        if label is None:
            return False
        if label.field is Field.NAME:
            self._read_sentences(label.value, sure=True)
            self._in_form = bool(label.value)
        elif self._last is None:
            return False
        elif label.field is Field.ALIAS:
            self._last.mystery = True
            if label.value.casefold() != "yes":
                self._add_to_last(tokenize(f"as {label.value}"))
        elif re.search(r"\+ ?\d", label.value):
            self._last.warnings.append("A figure in a note was not used. Give one total bonus.")
        return True

    def _read_sentences(self, text: str, sure: bool) -> None:
        before = len(self.tally.drafts)
        prose: list[Token] = []
        for tokens, stop in split_sentences(tokenize(text)):
            told = len(prose) > 4
            if "?" in stop.folded or not self._read_sentence(tokens, sure, "!" in stop.text, told):
                prose.extend((*tokens, stop))
                self._asides += self.tally.one_author
                check_asides(self._asides)
                self._last = None
        entered = self.tally.drafts[before:]
        bare = not any(draft.backed for draft in entered)
        if entered and bare and self._around.signing_off and not prose:
            del self.tally.drafts[before:]
            self._around.signing_off = False
        elif not prose:
            self._around.signing_off = False
            for draft in entered:
                draft.whole_line = True
        elif all(draft.weak for draft in entered):
            # "Zounds. What a day."
            del self.tally.drafts[before:]
            self._leave_prose(text)
        else:
            self._leave_prose(spell(prose))

    def _read_sentence(self, tokens: Tokens, sure: bool, exclaimed: bool, told: bool) -> bool:
        if self.source is not Source.NAMES and self._add_to_last(tokens):
            return True
        if self.tally.one_author and self.tally.drafts and is_afterthought(tokens):
            return False  # It may mend an entry, or give a true name.
        try:
            sentence = Sentence(tokens, sure).read()
            weigh(sentence, exclaimed, self.known)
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
            draft.vouched |= draft.heading is not None or bool(self._house)
            if self._hedged:
                draft.warnings.append("The line above this list puts it in doubt.")
        self.tally.drafts.extend(drafts)
        self._bare_heading = ""
        self._last = drafts[-1] if drafts else None

    def _leave_prose(self, text: str, evident: bool = True) -> None:
        drafts = self.tally.drafts
        self._around.hear(text, bool(drafts))
        setting = Setting.AMONG_ENTRIES if drafts else Setting.PROSE
        doubt = judge(text, setting) if evident or drafts else None
        if doubt is Doubt.CHANGE and self.tally.one_author:
            for draft in drafts[-_MOST_AMENDED:]:
                draft.warnings.append("A later line may change this entry.")
        if text.count(" ") < BRIEF and (evident or text.endswith(":")):
            self._read_title(tokenize(text[:200]))
        if self.source is not Source.COMMENT or (text.count(" ") < BRIEF and self._knows(text)):
            doubt = doubt or Doubt.REMARK
        if doubt and (doubt is not Doubt.REMARK or not drafts or self.source is not Source.COMMENT):
            self.leave(text, doubt.value)
        elif doubt or not drafts:
            self._around.asides.append(Leftover(text, "", self._section))

    def _read_title(self, tokens: Tokens) -> None:
        """A line that was not understood may still start a section: "Reserves:"."""
        if is_title(tokens):
            events = events_in(tokens)
            self._section = self._section if events is None else events
            said = {token.folded.removesuffix("s") for token in tokens}
            self._hedged = bool(said & (words.HEDGES | words.WITHDRAWALS))
