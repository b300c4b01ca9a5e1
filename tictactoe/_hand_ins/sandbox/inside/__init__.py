"""The half that runs inside the sandbox, beside the hand-in."""

import inspect
import json
import pickle
import sys
from base64 import b64decode
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from typing import Any

from .allowance import ignore_slices


async def answer(request: str) -> str:
    """Make the call that client.py asks for."""
    try:
        function, args = pickle.loads(b64decode(request))
        result = resolve_name(function)(*args)
        return json.dumps({"result": await result if inspect.isawaitable(result) else result})
    except BaseException as error:  # the hand-in may have broken anything
        return json.dumps({"error": repr(error)})


class _Unpacker:
    """The last import hook. It unpacks NumPy, the first time that is wanted."""

    def find_spec(self, name: str, path: Any = None, *_: object) -> ModuleSpec | None:
        from sandbox_host import unpack

        if name != "numpy" or not unpack(name):
            return None
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name, path)


if sys.platform == "emscripten":
    ignore_slices()
    sys.meta_path.append(_Unpacker())
