"""The face switch: calibration, and readings over time turned into gestures."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from communicator.switch.face_switch import FaceSwitch
    from communicator.switch.viewfinder import Viewfinder

__all__ = ["FaceSwitch", "Viewfinder"]

_MODULES = {"FaceSwitch": "face_switch", "Viewfinder": "viewfinder"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the light modules beside these do not load OpenCV."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
