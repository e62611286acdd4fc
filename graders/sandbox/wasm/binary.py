"""Splits the interpreter into two WebAssembly modules: its code and its memory.

The code takes a minute to compile. A module that holds only a memory takes no time, so there can
be one for each set of packages, saved after they were imported.
"""

from collections.abc import Iterable
from io import BytesIO

MAGIC = b"\0asm\1\0\0\0"
CUSTOM, IMPORTS, MEMORIES, EXPORTS, DATA = 0, 2, 5, 7, 11  # sections
FUNCTION, MEMORY = b"\0", b"\2"  # kinds of import and export
NAMES, FUNCTION_NAMES = b"\4name", 1  # a custom section, and a part of it
PAGE = 65536


def split(wasm: bytes, functions: Iterable[str]) -> tuple[bytes, bytes]:
    """Return a code module that imports `image.memory` and exports `functions`, and that memory."""
    parts = sections(wasm.removeprefix(MAGIC))
    names = next(body for kind, body in parts if kind == CUSTOM and body.startswith(NAMES))
    index = function_indices(names.removeprefix(NAMES))
    code = {kind: body for kind, body in parts if kind != CUSTOM}
    memories, data = code.pop(MEMORIES), code.pop(DATA)
    memory = sized(b"image") + sized(b"memory") + MEMORY + memories[1:]
    code[IMPORTS] = extended(code[IMPORTS], [memory])
    exports = [sized(name) + FUNCTION + number(index[name]) for name in map(str.encode, functions)]
    code[EXPORTS] = extended(code[EXPORTS], exports)
    return module(code), memory_module(memories, data)


def image(content: bytes, start: int) -> bytes:
    """A module whose memory is initialised to `content`, but with zeros below `start`."""
    memories = b"\1\0" + number(len(content) // PAGE)  # one, with no maximum
    offset = b"\x41" + number(start) + b"\x0b"  # i32.const, end
    return memory_module(memories, b"\1\0" + offset + sized(content[start:]))


def memory_module(memories: bytes, data: bytes) -> bytes:
    exports = b"\1" + sized(b"memory") + MEMORY + number(0)
    return module({MEMORIES: memories, EXPORTS: exports, DATA: data})


def module(parts: dict[int, bytes]) -> bytes:
    return MAGIC + b"".join(bytes([kind]) + sized(body) for kind, body in parts.items())


def sections(data: bytes) -> list[tuple[int, bytes]]:
    stream, found = BytesIO(data), []
    while kind := stream.read(1):
        found.append((kind[0], stream.read(read_number(stream))))
    return found


def function_indices(names: bytes) -> dict[bytes, int]:
    stream, found = BytesIO(dict(sections(names))[FUNCTION_NAMES]), {}
    for _ in range(read_number(stream)):
        index = read_number(stream)
        found[stream.read(read_number(stream))] = index
    return found


def extended(vector: bytes, entries: list[bytes]) -> bytes:
    stream = BytesIO(vector)
    return number(read_number(stream) + len(entries)) + stream.read() + b"".join(entries)


def sized(data: bytes) -> bytes:
    return number(len(data)) + data


def number(value: int) -> bytes:
    """LEB128, padded so that it reads the same signed and unsigned."""
    return bytes(value >> 7 * place & 127 | 128 * (place < 4) for place in range(5))


def read_number(stream: BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 | read_number(stream) << 7
