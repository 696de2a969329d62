"""Dice, bouts and odds that belong to no event and enter no record."""

from redditbot.posts.bouts import single_bout_text
from redditbot.posts.odds import odds_text
from redditbot.posts.rolls import roll_text
from redditbot.reading.bouts import BoutRequest, read_bout, read_odds
from redditbot.reading.rolls import read_rolls
from redditbot.referee import pacing, rulebooks
from redditbot.referee.sitting import Call, Refusal
from redditbot.store.traffic import Note
from rules.bouts import single_bout
from rules.dice import Dice, Key
from rules.events import Kind
from rules.expressions import roll_all
from rules.modifiers import opening
from rules.odds import odds as reckon_odds


def roll(call: Call) -> None:
    """Every roll that a comment asks for, in whatever form. A bare `!roll` answers a call."""
    # The bout's dice are fixed already, so under its call any `!roll` only says "ready".
    if "!roll" in call.comment.text.lower() and pacing.answer_call(call, only_under_it=True):
        return
    asked = read_rolls(call.comment.text, call.sitting.bot)
    if isinstance(asked, BoutRequest):
        _fight(call, asked)
    elif asked:
        call.answers.append(roll_text(call.sitting.press, roll_all(asked, _dice(call, "roll"))))
    elif not pacing.answer_call(call):
        raise Refusal("roll_what")


def bout(call: Call) -> None:
    _fight(call, read_bout(Kind(call.command.name), call.text))


def odds(call: Call) -> None:
    asked = read_odds(call.text)
    rulebook = rulebooks.choose(call.sitting, asked.rulebook)
    a, b = (opening(asked.kind, fighter, rulebook).total for fighter in (asked.a, asked.b))
    chances = reckon_odds(asked.kind, a, b, rulebook, asked.options)
    call.answers.append(odds_text(call.sitting.press, chances))


def _fight(call: Call, asked: BoutRequest) -> None:
    rulebook = rulebooks.choose(call.sitting, asked.rulebook)
    dice = _dice(call, f"bout {len(call.answers)}")
    fought = single_bout(asked.kind, asked.a, asked.b, rulebook, asked.options, dice)
    call.answers.append(single_bout_text(call.sitting.press, fought, rulebook))


def _dice(call: Call, label: str) -> Dice:
    """Fixed by the comment's id, and by a salt, so that nobody can work them out beforehand."""
    salt, _ = Note.get_or_create(key="salt", defaults={"value": call.sitting.secret("salt")})
    return Key.of(salt.value, call.comment.id).dice(label)
