"""What is worked out from meshes is kept with them, so it lives as long as their owner keeps them."""

import functools
from collections.abc import Callable, Hashable
from typing import ParamSpec, TypeVar

from pydantic import BaseModel

from stammtisch.base.memo import Memo
from stammtisch.measuring.meshes import Mesh

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def kept_with_mesh(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The largest mesh among the arguments keeps the result, which must not refer to a mesh.

    A `Memo` among them only saves steps, and does not decide the result.
    """

    @functools.wraps(function)
    def look_up_or_work_out(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        meshes: list[Mesh] = []
        key = function, _as_key((args, tuple(kwargs.items())), meshes)
        keeper = max(meshes, key=lambda mesh: len(mesh.faces))
        return keeper.kept(key, lambda: function(*args, **kwargs))

    return look_up_or_work_out


def _as_key(value: object, meshes: list[Mesh]) -> Hashable:
    """A key that keeps no mesh alive. The meshes that it stands for are added to `meshes`."""
    if isinstance(value, Mesh):
        meshes.append(value)
        return value.digest
    if isinstance(value, Memo):
        return None
    if isinstance(value, tuple):
        return tuple(_as_key(each, meshes) for each in value)
    return value.model_dump_json() if isinstance(value, BaseModel) else value
