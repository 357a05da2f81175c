"""The chances of spaces, marks and the end of the message.

Speech needs few marks, so they are rare here, though every one is possible anywhere.
"""

from communicator.language.text import END, MARKS, STOPS

OPENING = '"($£€¿¡#@«„“['
RARE = dict.fromkeys(MARKS, 2e-6)


def _shares(common: dict[str, float], rest: str) -> dict[str, float]:
    """`common` and the rare marks, with all that is left going to `rest`."""
    shares = RARE | common
    return shares | {rest: 1 - sum(shares.values())}


AT_THE_END = _shares({".": 0.008, "?": 0.008, "!": 0.002}, END)
BETWEEN_WORDS = _shares({",": 0.003, ".": 0.0005, "-": 0.0003, "?": 0.0001, ":": 0.00003}, " ")
AFTER_A_NUMBER = _shares({":": 0.08, ".": 0.04, ",": 0.02, "/": 0.02, "-": 0.02, "%": 0.02}, " ")
BEFORE_A_WORD = RARE | dict.fromkeys(OPENING, 2e-5)


def after_word(word: str, ending: float) -> dict[str, float]:
    """What follows a finished word, given the chance that the sentence ends with it."""
    ending = min(max(ending, 1e-3), 0.99)
    onward = AFTER_A_NUMBER if word[-1].isdigit() else BETWEEN_WORDS
    shares = {mark: (1 - ending) * share for mark, share in onward.items()}
    for mark, share in AT_THE_END.items():
        shares[mark] = shares.get(mark, 0.0) + ending * share
    return shares


def before_word(text: str, letters: dict[str, float]) -> dict[str, float]:
    """What starts a message or follows a space, given the chances of a word's first letter."""
    return _with_letters(BEFORE_A_WORD, letters)


def after_mark(text: str, letters: dict[str, float]) -> dict[str, float]:
    mark = text[-1]
    if text[-2:-1].isdigit() and mark in ".,:/-":
        digits = {letter: 0.1 for letter in letters if letter in "0123456789"}
        letters = {letter: 0.1 * share + 0.9 * digits.get(letter, 0) for letter, share in letters.items()}
        return _with_letters(RARE | {" ": 0.15, END: 0.15}, letters)
    if mark in STOPS:
        return _with_letters(RARE | {END: 0.7, " ": 0.26, mark: 0.02}, letters)
    if mark in ",;:)%»”]":
        return _with_letters(RARE | {" ": 0.9, END: 0.05}, letters)
    return _with_letters(RARE | {" ": 0.12, END: 0.05}, letters)


def _with_letters(marks: dict[str, float], letters: dict[str, float]) -> dict[str, float]:
    left = 1 - sum(marks.values())
    return marks | {letter: left * share for letter, share in letters.items()}
