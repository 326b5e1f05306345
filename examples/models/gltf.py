"""Writes small glTF models and PNG images, with nothing but the standard library."""
import json
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Rows = Sequence[Sequence[float]]


def png(rows: Sequence[Sequence[Sequence[int]]]) -> bytes:
    """From rows of RGB or RGBA pixels, top row first."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    color_type = 2 if len(rows[0][0]) == 3 else 6
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, color_type, 0, 0, 0)
    data = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(data))
            + chunk(b"IEND"))


class Model:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.binary = b""

    def add(self, table: str, entry: Json) -> int:
        entries = self.document.setdefault(table, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, data: bytes) -> int:
        offset = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": offset, "byteLength": len(data)})

    def accessor(self, rows: Rows, code: str = "f") -> int:
        """`code` is the struct module's: f, I or H."""
        values = [value for row in rows for value in row]
        return self.add("accessors", {
            "bufferView": self.view(struct.pack(f"<{len(values)}{code}", *values)),
            "componentType": {"f": 5126, "I": 5125, "H": 5123}[code], "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}"),
            "min": [min(column) for column in zip(*rows)],
            "max": [max(column) for column in zip(*rows)]})

    def texture(self, image: bytes, **sampler: int) -> Json:
        source = self.add("images", {"bufferView": self.view(image), "mimeType": "image/png"})
        entry = {"source": source, "sampler": self.add("samplers", sampler)}
        return {"index": self.add("textures", entry)}

    def material(self, color: Sequence[float] = (1, 1, 1, 1), texture: Json | None = None,
                 metal: float = 0, roughness: float = 1, **more: Any) -> int:
        surface: Json = {"baseColorFactor": color, "metallicFactor": metal,
                         "roughnessFactor": roughness}
        if texture:
            surface["baseColorTexture"] = texture
        self.declare(more)
        self.declare(texture or {})
        return self.add("materials", {"pbrMetallicRoughness": surface, **more})

    def declare(self, entry: Json) -> None:
        used = {*self.document.get("extensionsUsed", ()), *entry.get("extensions", ())}
        if used:
            self.document["extensionsUsed"] = sorted(used)

    def mesh(self, material: int, indices: Sequence[int], **attributes: Rows) -> int:
        primitive = {"material": material, "indices": self.accessor([[i] for i in indices], "I"),
                     "attributes": {name: self.accessor(rows, "H" if "JOINTS" in name else "f")
                                    for name, rows in attributes.items()}}
        return self.add("meshes", {"primitives": [primitive]})

    def place(self, **node: Any) -> int:
        """Adds a node at the top of the scene."""
        index = self.add("nodes", node)
        self.document["scenes"][0]["nodes"].append(index)
        return index

    def save(self, path: Path) -> Path:
        """As one binary file."""
        text = json.dumps(self.document | {"buffers": [{"byteLength": len(self.binary)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = b"".join(struct.pack("<I4s", len(data), name) + data
                        for name, data in ((b"JSON", text), (b"BIN\0", self.binary)))
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        return path
