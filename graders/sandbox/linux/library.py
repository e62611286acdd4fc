"""What learners' code can import, and so which files it must be able to read.

Never a whole folder of installed packages: Kreide's solutions are installed there too.
"""

import pkgutil
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from graders.runtimes.python.guest.warm import import_ahead


class ModuleTable:
    """Finds modules by a table, since the folders that hold them cannot be listed."""

    def __init__(self, specs: dict[str, ModuleSpec]) -> None:
        self.specs = specs

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return self.specs.get(name)


def restrict_imports(standard_folders: list[str], packages: list[str]) -> list[Path]:
    """Import the packages, put all others out of reach, and return the paths to keep readable."""
    modules, readable = installed_with(packages) if packages else (set(), [])
    modules |= {module.name for module in pkgutil.iter_modules(standard_folders)}
    modules |= {"numpy", "tzdata"}  # the time zones of `zoneinfo`, the same on every machine
    specs = {name: spec for name in modules if (spec := PathFinder.find_spec(name))}
    for spec in specs.values():
        files = [file for file in (spec.origin, spec.cached) if file]
        readable += map(Path, spec.submodule_search_locations or files)

    import_ahead(packages)
    sys.meta_path.append(ModuleTable(specs))
    sys.path.clear()
    return readable


def installed_with(packages: list[str]) -> tuple[set[str], list[Path]]:
    """The modules and folders of these packages and of all that they depend on."""
    from importlib import metadata

    providers = metadata.packages_distributions()
    wanted = []
    for package in packages:
        found = providers.get(package.partition(".")[0])
        if not found or "kreide" in found:
            raise ImportError(f"no package that imports as {package!r} is installed for tasks")
        wanted += found

    paths: set[Path] = set()
    seen = {"kreide"}
    while wanted:
        if (name := wanted.pop().lower()) in seen:
            continue
        seen.add(name)
        for package_files in metadata.distributions(name=name):
            tops = {file.parts[0] for file in package_files.files or ()} - {"..", "__pycache__"}
            paths |= {Path(str(package_files.locate_file(top))) for top in tops}
            needs = [need for need in package_files.requires or () if "extra ==" not in need]
            wanted += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return {path.name.partition(".")[0] for path in paths} - {""}, list(paths)
