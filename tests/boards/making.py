"""Small board files for tests."""

import io
import json
import zipfile

from PIL import Image

from communicator.boards.obf import read_boards, write_boards


def png(colour="red", size=(8, 8)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def board(name, *buttons, **more):
    """A one-row board. A button may be given as its label alone."""
    entries = [{"id": n, **({"label": each} if isinstance(each, str) else each)} for n, each in enumerate(buttons)]
    grid = {"rows": 1, "columns": len(entries), "order": [[entry["id"] for entry in entries]]}
    return {"format": "open-board-0.1", "id": name, "name": name, "buttons": entries, "grid": grid, **more}


def _bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def obf(folder, content):
    path = folder / "board.obf"
    path.write_bytes(_bytes(content))
    return path


def obz(folder, files, compression=zipfile.ZIP_DEFLATED):
    path = folder / "set.obz"
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, _bytes(content))
    return path


def saved(boards, path):
    """Save as a profile does, by replacing the file, and read it again."""
    file = io.BytesIO()
    write_boards(boards, file)
    path.with_suffix(".new").write_bytes(file.getvalue())
    path.with_suffix(".new").replace(path)
    return read_boards(path)[0]


def labels(each):
    return [[button and button.label for button in row] for row in each.rows]
