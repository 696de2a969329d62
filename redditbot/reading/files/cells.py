"""Text in a CSV cell, kept from being run as a formula."""

import re

NAME_SEPARATOR = ";"

# Apostrophes of the text's own are counted in, so that `restored` takes off only ours.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r\n]")


def defused(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def restored(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
