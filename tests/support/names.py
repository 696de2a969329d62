"""Characters' names for tests: ordinary ones, and ones made to upset Markdown."""

from hypothesis import strategies as st

_PIECES = [
    *"`*_{}[]#!&<>/^~|\\=@-+():.;'\"$% \n\t\x00\x1b\u200b\u202e\ufeff\u0301",
    *["a", "u", "r", "1", "20", "é", "龍", "🐉", "www", "http", "://", "e.com", "mailto:"],
    *["u/bob", "/u/bob", "r/pics", "&amp;", "&#124;", ">!", "!<", "](", "---", "    ", "<b>"],
]
awkward_names = (
    st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)
)

_TITLES = ["Ser ", "Lord ", "", "Ser ", "Prince ", "Lady ", "Ser "]
_GIVEN = "Alyn Brynden Corlys Davos Edric Florian Gwayne Harrold Jonquil Lyonel Myles Osric Perwyn"
_HOUSES = "Velaryon Blackwood Hightower Darklyn Massey Tarth Corbray Mooton Redwyne Swann Celtigar"


def ordinary_names(count):
    """Distinct names that share titles, given names and houses, as a real roster's do."""
    given, houses = _GIVEN.split(), _HOUSES.split()
    return [
        f"{_TITLES[n % 7]}{given[n % 13]} {houses[n % 11]}" + (f" {n // 143 + 1}" * (n >= 143))
        for n in range(count)
    ]
