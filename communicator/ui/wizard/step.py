"""One page of the wizard."""

from tkinter import ttk
from typing import TYPE_CHECKING, ClassVar

from communicator.ui.theme import px
from communicator.ui.wizard.plan import Plan

if TYPE_CHECKING:
    from communicator.ui.wizard.wizard import Wizard


class Step(ttk.Frame):
    """Made each time it is shown. Whatever must outlive it goes in the plan."""

    label: ClassVar[str]
    heading: ClassVar[str]

    def __init__(self, wizard: "Wizard") -> None:
        super().__init__(wizard.body)
        self.wizard, self.session, self.plan = wizard, wizard.session, wizard.plan

    @staticmethod
    def needed(plan: Plan) -> bool:
        return True

    def ready(self) -> bool:
        """Whether the caregiver may go on."""
        return True

    def finish(self) -> None:
        """Called on going forwards."""

    @property
    def roomy(self) -> bool:
        """Whether the window has room for larger pictures."""
        return self.wizard.winfo_height() > px(self, 640)

    def share_width(self, *shares: int) -> None:
        """Lay the page out as one row of columns, whose widths do not change with their words."""
        self.rowconfigure(0, weight=1)
        for column, share in enumerate(shares):
            self.columnconfigure(column, weight=share, uniform="columns")
