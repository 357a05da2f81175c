import json
import shutil

import pytest

from recognition import Gallery, read_picture, save_gallery
from recognition.cli import main
from tests.recognition.drawn import enrolment, write_people


@pytest.fixture(scope="session")
def gallery():
    return Gallery().fit(*enrolment())


@pytest.fixture
def saved(gallery, tmp_path):
    save_gallery(gallery, tmp_path / "gallery")
    return tmp_path / "gallery"


@pytest.fixture(scope="session")
def written_people(tmp_path_factory):
    return write_people(tmp_path_factory.mktemp("people"))


@pytest.fixture
def people(written_people, tmp_path):
    return shutil.copytree(written_people, tmp_path / "people")


@pytest.fixture(scope="session")
def orl(shared):
    return [[read_picture(shared / f"faces/orl/s{person}/{n}.pgm") for n in range(1, 11)] for person in range(1, 41)]


@pytest.fixture
def command(capsys):
    """Run the command in this process. Returns its JSON lines and its messages."""

    def command(*words, status=0):
        capsys.readouterr()
        result = main([*map(str, words), "--json"])
        out, err = capsys.readouterr()
        assert result == status, err
        return [json.loads(line) for line in out.splitlines()], err

    return command
