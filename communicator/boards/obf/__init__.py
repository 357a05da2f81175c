"""Open Board Format: an .obf is one board as JSON, and an .obz is a zip of boards, pictures and sounds."""

from communicator.boards.obf.read import read_boards
from communicator.boards.obf.write import write_board, write_boards

__all__ = ["read_boards", "write_board", "write_boards"]
