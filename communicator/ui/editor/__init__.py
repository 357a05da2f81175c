"""The caregiver's board editor."""

from communicator.ui.editor.editor import BoardEditor

__all__ = ["BoardEditor"]
