"""The recordings as a webcam would show them, through the scorer's own conditions. The switch's tests use these too."""

import importlib.util
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np

from benchmarks.report import SHARED
from communicator.switch.calibration import KINDS, Kind, Recorder, Take
from recognition.arrays import Array

RECORDINGS = SHARED / "recordings"


@cache
def scorer() -> ModuleType:
    spec = importlib.util.spec_from_file_location("score_switch", SHARED / "tools" / "score_switch.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def footage(clip: str, condition: str = "plain", rate: int = 30) -> Iterator[tuple[float, Array]]:
    """The 640x480 frames of a clip such as "a/open.mp4@16-19", each with its time in the recording."""
    name, start, end = scorer().parse_clip(clip)
    video = cv2.VideoCapture(str(RECORDINGS / name))
    times = np.arange(start, end, 1 / rate)
    wanted = (times * video.get(cv2.CAP_PROP_FPS) + 1e-6).astype(int)
    video.set(cv2.CAP_PROP_POS_FRAMES, wanted[0])
    for t, steps in zip(times.tolist(), np.diff(wanted, prepend=wanted[0] - 1), strict=True):
        if not all(video.grab() for _ in range(steps)):
            return
        yield t, scorer().CONDITIONS[condition](video.retrieve()[1], t - start, 1)


def record(kind: Kind, frames: Iterable[tuple[float, Array]], networks: Path | None = None) -> Take:
    recorder = Recorder(kind, networks)
    for t, frame in frames:
        recorder.add(frame, t)
    return recorder.take()


def calibration_clips(name: str) -> list[tuple[Kind, str]]:
    """What one of the scorer's profiles is calibrated from."""
    profiles = tomllib.loads((RECORDINGS / "scenes.toml").read_text(encoding="utf-8"))["profile"]
    profile = next(profile for profile in profiles if profile["name"] == name)
    return [(kind, clip) for kind in KINDS for clip in profile.get(kind, [])]


def empty_room(count: int, pan: int = 0) -> list[Array]:
    """A cluttered wall with nobody before it and a camera's noise, moving by `pan` pixels a frame."""
    _, frame = next(footage("e/still.mp4@0-1"))
    strip = frame[:, 470:]
    wall = np.hstack([strip, frame[:, :170], strip[::-1], frame[::-1, :170]])[:, :640]
    noise = np.random.default_rng(0).normal(0, 3, (4, *wall.shape))
    noisy = np.clip(wall + noise, 0, 255).astype(np.uint8)
    return [np.roll(noisy[index % 4], pan * index, axis=1) for index in range(count)]
