import atexit
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def missing(reason):
    """Skip a test for want of something outside the project, or fail where everything must be there."""
    (pytest.fail if os.environ.get("REQUIRE_SHARED") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        missing("the test data in ../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def networks(tmp_path_factory):
    """A folder that holds the two face networks."""
    source = os.environ.get("FACE_NETWORKS")
    if not source:
        missing("FACE_NETWORKS does not name a folder with the face networks")
    folder = tmp_path_factory.mktemp("networks")
    for name in ("face_detection_short_range.tflite", "face_landmark.tflite"):
        shutil.copy(next(Path(source).rglob(name)), folder)
    return folder


@pytest.fixture(scope="session")
def display():
    """A virtual screen on Linux, so that test windows never cover or take keys from a real one."""
    import tkinter

    # Tcl aborts the process if a worker thread's garbage collection frees an interpreter, so none is ever freed.
    kept, start = [], tkinter.Tk.__init__

    def start_and_keep(root, *args, **options):
        start(root, *args, **options)
        kept.append(root.tk)

    tkinter.Tk.__init__ = start_and_keep
    if sys.platform != "linux":
        yield None
        return
    if not shutil.which("Xvfb"):
        missing("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
    # Xlib ends the process if its server goes while Tk still holds the connection, so this waits for exit.
    atexit.register(server.terminate)
    yield os.environ["DISPLAY"]


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """One cache for the whole run, so that the language model is built once."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session", autouse=True)
def never_the_real_home(tmp_path_factory):
    os.environ["COMMUNICATOR_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, cache):
    folder = tmp_path_factory.mktemp("home")
    if os.name == "posix":
        (cache / "language").mkdir(exist_ok=True)
        (folder / "cache").mkdir()
        (folder / "cache" / "language").symlink_to(cache / "language")
    monkeypatch.setenv("COMMUNICATOR_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def run():
    """Run `communicator` or `recognition` as a user would."""

    def run(program, *words, stdin=None, **options):
        command = [sys.executable, "-m", program, *map(str, words)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)

    return run
