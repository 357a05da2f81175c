"""Languages by name, since a caregiver cannot be expected to know their codes."""

from collections.abc import Iterable

NAMES = {
    "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan", "cs": "Czech", "cy": "Welsh", "da": "Danish",
    "de": "German", "el": "Greek", "en": "English", "es": "Spanish", "fa": "Persian", "fi": "Finnish",
    "fil": "Filipino", "fr": "French", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian",
    "is": "Icelandic", "it": "Italian", "ja": "Japanese", "ko": "Korean", "lt": "Lithuanian", "lv": "Latvian",
    "mk": "Macedonian", "ms": "Malay", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "ru": "Russian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovene", "sv": "Swedish",
    "ta": "Tamil", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip


def by_name(codes: Iterable[str]) -> dict[str, str]:
    """Each code with its name, in alphabetical order. Those with no name here come last, as they are."""
    names = {code: _name(code) for code in codes}
    return dict(sorted(names.items(), key=lambda pair: (pair[0] == pair[1], pair[1])))


def _name(code: str) -> str:
    language, _, region = code.partition("-")
    name = NAMES.get(language.lower())
    return code if not name else f"{name} ({region.upper()})" if region else name
