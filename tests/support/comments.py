"""Comments that are no signups. They are model-written, in the shapes of real ones."""

from itertools import product
from string import ascii_uppercase

CHATTER = [
    "As soon as the rain stops.",
    "Good to see.\n\nEdit: cheers for the silver kind stranger",
    "Fine work all round.\n\nCheers,\nMartin Ashby",
    "See you there.\n\ne: spelling",
    "F",
    "reactionface.gif",
    "Osric Vane actually had the coin to pay the ransom.",
    "Non-mobile address: https://example.org/a\n***\n^Tally: ^48213",
    "Have all my thanks!",
    'The steward frowned. "My lord wants all mystery knights unmasked before they ride." '
    "He shut the book.",
    "> The bridge is perfectly sound.\n\nFTFY",
    "Naturally.",
    "[old.example.com](https://example.org/a)",
    "Really sharp observation, thank you.",
    'I misheard that as "buttered owls"',
    "A new kettle will cure everything",
    "Check r/saddlery",
    "Right, so the ferry only runs on weekdays and nobody thought to mention it.",
    "Anyone know whether the library opens on Mondays? The website has been down since June.",
    "My grandmother kept bees for thirty years and never wore a veil. I tried that once. Once.",
    "We moved the whole office over last spring. It took three weekends, the printers never "
    "forgave us, and Accounts still keeps a paper copy of everything in case the cloud blows away.",
    "I used to take the long way round by Tarn Bridge, because the view is better.\n\n"
    "These days I take the bus instead, and remove my boots before I get on.",
    "Two things:\n\n1. the hinge is on backwards\n2. that is not a hinge",
    "That depends on the flour. With strong white you can go wetter, but rye turns to glue, so "
    "hold some water back and add it only if the dough asks for it.",
    "Why would anybody put the switch *behind* the cupboard?",
    "Oh, that explains a lot.",
    "He ran the shop until 1998, when his niece Petra took it over and painted it green.",
    "Thanks for writing this up. I had the same trouble with mine, and it was the cable all along.",
    "No, the second book is the slow one. Stick with it, because the last hundred pages pay off.",
    "> it only takes five minutes\n\nSaid nobody who has ever tried it.",
]

_NAMES = ["".join(each) for each in product(ascii_uppercase, "aeiou", "bcdfgklmnprstvxz")]


def _filled(unit):
    return ("Ser Alyn +1\n\n" + unit * 10_000)[:10_000]


def knights(count):
    return [f"Ser {name} Stone" for name in _NAMES[:count]]


OVERSIZED = {
    "a wide table": "|".join("a" * 1000) + "\n" + "|".join("-" * 1000) + "\n" + "a\n" * 2500,
    "a table of short rows": "|".join("a" * 200) + "\n" + "|".join("-" * 200) + "\n" + "a\n" * 200,
    "short names in a line": ", ".join(_NAMES[:1900]),
    "short names in a list": "\n".join(_NAMES),
    "201 knights": "\n".join(knights(201)),
    "`!enter` lines": "\n".join(f"!enter Ab {number}" for number in range(700)),
    "nested lists": _filled("- - - - - - - - - a\n"),
    "nested quotations": _filled("> "),
    "nested links": _filled("!["),
    "nested brackets": _filled("Ser Ab ((("),
    "emphasis": _filled("*a_"),
    "1,200 sentences": "Ser Ab. " + "Who? " * 1_200,
}
"""Each fits in Reddit's 10,000 characters, and is past one of the reader's limits."""

HEAVY = {
    "200 knights": "\n".join(f"{name} (34) +2" for name in knights(200)),
    "50 `!enter` lines": "\n".join(f"!enter {name}" for name in knights(50)),
    "a long story": 'Ser Alyn looked for Lord Bors. "Will you ride?" he asked.\n\n' * 160,
    "sentences of one word": "Ser Ab " + "twelve. " * 500,
    "open links": "Name: Ab\n" + "![aaaaaaaaaaaaaaaa" * 480,
}
"""Each is just within the limits."""
