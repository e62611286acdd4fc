"""One module for each kind of task, named after it, whose `Schema` reads its task.toml."""

from importlib import import_module
from pkgutil import iter_modules

from exercises.schema import TaskSchema

KINDS = [module.name.replace("_", "-") for module in iter_modules(__path__)]


def schema_of(kind: str) -> type[TaskSchema]:
    schema: type[TaskSchema] = import_module(f"{__name__}.{kind.replace('-', '_')}").Schema
    return schema
