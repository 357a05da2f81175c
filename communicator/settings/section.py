"""The base of every group of settings."""

from msgspec import Struct


class Section(Struct, frozen=True, kw_only=True):
    """A table of settings.toml and a page of the caregiver's window.

    Each field's `Meta` gives its name in plain words (`title`), its tooltip (`description`) and its bounds.
    """
