"""How well a calibration reads takes that it did not learn from, in plain words."""

from dataclasses import dataclass

from communicator.switch.takes import Kind


@dataclass(frozen=True)
class TakeGrade:
    kind: Kind
    ok: bool
    note: str


@dataclass(frozen=True)
class Grade:
    """A verdict of one sentence, sentences on what to change, and a result for each take in the order given."""

    verdict: str
    advice: tuple[str, ...]
    takes: tuple[TakeGrade, ...]

    @property
    def good(self) -> bool:
        return all(take.ok for take in self.takes)
