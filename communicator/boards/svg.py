"""SVG from strangers, made safe to draw: it can name no file or address, and cannot keep the renderer busy."""

import io
import re
import zlib
from base64 import b64decode
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from recognition.errors import InputError

MAX_BYTES = 10_000_000
MAX_SHAPES = 50_000
MAX_DEPTH = 60
MAX_EMBEDDED_PIXELS = 25_000_000

_NAMESPACE = "http://www.w3.org/2000/svg"
_INSIDE = re.compile(r"#[^/\\]*")
_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,(.*)", re.DOTALL | re.IGNORECASE)
_REFERENCE = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")
#: Blurs, noise and markers can be asked for in amounts that take hours, and symbols read well without them.
_DROPPED = {"filter", "feImage", "marker", "script", "foreignObject"}
_FILTER = re.compile(r"(?<![\w-])filter\s*:[^;}]*")
_LAYERS = {"mask": 100, "pattern": 100, "clipPath": 10, "image": 1000}


def is_svg(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"<", b"\x1f\x8b"))


def clean(data: bytes) -> str:
    """The drawing without anything that leads outside it. The renderer would load any picture on the disk."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError("The drawing is too large, so use a simpler one.")
        root = ElementTree.fromstring(data.lstrip())  # Expat loads no outside entity and limits their expansion.
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise InputError("The drawing is damaged or too large, so use another.") from error
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
    if root.tag != "svg":
        raise InputError("This is not a picture, so use a PNG, JPEG or SVG file.")
    for element in root.iter():
        _disarm(element)
    _Cost(root).of(root, 0)
    root.set("xmlns", _NAMESPACE)
    return ElementTree.tostring(root, "unicode")


def _disarm(element: Element) -> None:
    element[:] = [child for child in element if child.tag not in _DROPPED and not child.tag.startswith("{")]
    element.attrib.pop("filter", None)
    if "style" in element.attrib:
        element.set("style", _FILTER.sub("", element.attrib["style"]))
    if element.tag == "style":
        element.text = _FILTER.sub("", element.text or "")
    for key in [key for key in element.attrib if key.rpartition("}")[2] == "href"]:
        target = element.attrib.pop(key).strip()
        if _is_small_raster(target) if element.tag == "image" else _INSIDE.fullmatch(target):
            element.set("href", target)


def _is_small_raster(target: str) -> bool:
    if not (match := _EMBEDDED.fullmatch(target)):
        return False
    try:
        data = b64decode(unquote_to_bytes(match[2]))
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as picture:
            return picture.width * picture.height <= MAX_EMBEDDED_PIXELS
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


class _Cost:
    """Counts shapes as they will be drawn: ten lines that each use the line before ten times are ten billion."""

    def __init__(self, root: Element) -> None:
        self._named: dict[str, list[Element]] = {}
        for element in root.iter():
            self._named.setdefault(element.get("id", ""), []).append(element)
        self._known: dict[Element, int] = {}

    def of(self, element: Element, depth: int) -> int:
        if element not in self._known:
            self._known[element] = 1  # The renderer skips a reference to an element that is being drawn.
            names = _REFERENCE.findall(" ".join(element.attrib.values()))
            if element.get("href", "").startswith("#"):
                names.append(element.attrib["href"][1:])
            parts = [*element, *(each for name in names if name for each in self._named.get(name, ()))]
            inside = MAX_SHAPES if depth > MAX_DEPTH else sum(self.of(part, depth + 1) for part in parts)
            self._known[element] = _LAYERS.get(element.tag, 1) + inside
        if self._known[element] > MAX_SHAPES:
            raise InputError("The drawing is too intricate, so use a simpler one.")
        return self._known[element]
