"""What a language is built from: wordfreq's lists and the model-written messages."""

import re
from collections import Counter

import wordfreq

from communicator.language.tables import message_files
from communicator.language.text import MARKS, WORD, sentences

LISTED_WORDS = 60_000
LETTER_COVERAGE = 0.9997  # of all letters in running text; the rest are foreign
ALPHABETS = {
    "en": "abcdefghijklmnopqrstuvwxyz",
    "es": "aábcdeéfghiíjklmnñoópqrstuúüvwxyz",
    "de": "aäbcdefghijklmnoöpqrsßtuüvwxyz",
}
# wordfreq folds case, which loses ß and the Greek final sigma.
SHARP_S = re.compile(
    "(gr[oö]|wei|hei|drei(?=ssig)|flei|bei(?=ss[et])|rei(?=ss)|schei|schwei|schmei|stra|spa|^ma(?=ss(n|st|$|g))|mä|"
    "f[uü](?!ssel)|gr[uü]|^sü|^bu|blo|st[oö]|^so|dr?au(?=ssen$)|^[aä]u(?=sse[rn](?:$|[deghilnstu]))|"
    "(?:schl|gen|fl|g|sch|l|h|st|sp)ie|^(?:ver|be)?(?:ga|sa|a)(?=ss(?:en)?$)|derma)ss"
)


def messages(code: str) -> list[str]:
    lines = (line.strip() for path in message_files(code) for line in path.read_text("utf-8").splitlines())
    return [line for line in lines if line]


def frequencies(code: str) -> dict[str, float]:
    """The commonest words, with their shares of running text."""
    size = "small" if code == "en" else "best"  # English has the trigram's vocabulary as well
    found: dict[str, float] = {}
    for word, share in wordfreq.get_frequency_dict(code, size).items():
        if WORD.fullmatch(word) and not re.search(r"\d", word):
            found[_respell(word, code)] = share
            if len(found) == LISTED_WORDS:
                break
    return found


def _respell(word: str, code: str) -> str:
    if code == "de":
        return SHARP_S.sub(r"\1ß", word)
    return re.sub("\N{GREEK SMALL LETTER SIGMA}$", "ς", word)


def alphabet(code: str, words: dict[str, float]) -> str:
    if code in ALPHABETS:
        return ALPHABETS[code]
    shares: dict[str, float] = {}
    for word, share in words.items():
        for letter in word.replace("'", ""):
            shares[letter] = shares.get(letter, 0) + share
    letters, left = [], LETTER_COVERAGE * sum(shares.values())
    for letter in sorted(shares, key=shares.__getitem__, reverse=True):
        if left > 0 and letter not in MARKS:
            letters.append(letter)
            left -= shares[letter]
    return "".join(sorted(letters))


def capitals(written: list[str]) -> list[str]:
    """The words that mostly have capitals in mid-sentence, as they are then written."""
    forms: dict[str, Counter[str]] = {}
    for message in written:
        for words in sentences(message):
            for word in words[1:]:
                forms.setdefault(word.lower(), Counter())[word] += 1
    return sorted(
        form
        for word, seen in forms.items()
        if (form := seen.most_common(1)[0][0]) != word and seen[form] > 2 * seen[word]
    )
