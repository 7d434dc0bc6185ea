"""Gathers the files of Tiled's and LDtk's projects, since the extension never opens one."""

import json
import os
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional, Tuple, Union
from xml.etree import ElementTree

StrPath = Union[str, "os.PathLike[str]"]

_SOLVE = "SELECT status, best, bound, route, reason FROM dungeon_solve(?, dungeon_rules(?, ?))"
_IS_WHOLE = "SELECT coalesce(json_type(dungeon_rules(?), '$.world'), 'false') <> 'false'"


class Ranked(NamedTuple):
    """A level, and what dungeon_solve says of it. `level` is None unless it is a level of
    an LDtk project."""

    name: str
    level: Optional[str]
    status: str
    best: Optional[int]
    bound: Optional[int]
    route: Optional[str]
    reason: Optional[str]


class _File(NamedTuple):
    text: str
    references: List[str]
    levels: List[str]


def _parse(text: str) -> _File:
    """A damaged file refers to nothing, and the extension says what is wrong with it."""
    references: List[object] = []
    levels: List[str] = []

    def note(member: Dict[str, Any]) -> None:
        references.extend(member.get(key) for key in ("template", "externalRelPath", "fileName"))
        if "firstgid" in member:
            references.append(member.get("source"))
        if "layerInstances" in member:
            levels.append(str(member.get("identifier", "")))

    try:
        if text.lstrip().startswith("<"):
            for element in ElementTree.fromstring(text).iter():
                note(element.attrib)
        else:
            json.loads(text, object_hook=note)
    except (ElementTree.ParseError, ValueError, RecursionError):
        return _File(text, [], [])
    return _File(text, [path for path in references if isinstance(path, str)], levels)


def _read(path: str) -> _File:
    try:
        return _parse(Path(path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError(f"sqlite_dungeon: {path} is not UTF-8, at byte {error.start}") from None


def _referred(path: str, file: _File) -> List[str]:
    return [os.path.normpath(os.path.join(os.path.dirname(path), reference.replace("\\", "/")))
            for reference in dict.fromkeys(file.references)]


def _bundle(name: str, own: _File, known: Dict[str, _File]) -> str:
    """`known` has the files that were read before, which many maps share."""
    files: Dict[str, str] = {}
    pending = [(name, own)]
    for path, file in pending:
        for found in _referred(path, file):
            if found in files or not os.path.isfile(found):
                continue
            if found not in known:
                known[found] = _read(found)
            files[found] = known[found].text
            pending.append((found, known[found]))
    project = os.path.dirname(os.path.abspath(name)) + ".ldtk"
    if name.endswith(".ldtkl") and os.path.isfile(project):
        files[os.path.basename(project)] = _read(project).text
    return json.dumps({"name": name, "data": own.text, "files": files}, ensure_ascii=False)


def bundle(path: StrPath) -> str:
    """An editor's file with all that it refers to, as a level for any function of the extension.

    A file that is missing is left out, and the query names it if it is needed.
    """
    name = os.fspath(path)
    return _bundle(name, _read(name), {})


def _is_level(path: Path) -> bool:
    """Tiled also saves maps as .json, as it does tilesets, and other programs much else."""
    if not path.is_file():
        return False
    if path.suffix.lower() == ".json":
        data = path.read_bytes()
        return b'"layers"' in data and b'"tilewidth"' in data
    return path.suffix.lower() in (".tmx", ".tmj", ".ldtk", ".world")


def _levels_in(folder: Path) -> List[str]:
    """LDtk keeps copies of a project in a folder "backups"."""
    names = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders
                      if not name.startswith(".") and name not in ("backups", "node_modules")]
        names += [os.path.join(parent, name) for name in files if not name.startswith(".")]
    return sorted(name for name in names if _is_level(Path(name)))


def _worlds_or_maps(names: List[str], is_whole: bool) -> List[str]:
    """A Tiled world is ranked in place of its maps, or else not at all."""
    worlds = [name for name in names if name.lower().endswith(".world")]
    if not is_whole:
        return [name for name in names if name not in worlds]
    maps = {found for name in worlds
            for found in _referred(name, _parse(Path(name).read_text("utf-8-sig", "replace")))}
    return [name for name in names if os.path.normpath(name) not in maps]


def _rank_file(db: Any, name: str, rules: object, is_whole: bool,
               known: Dict[str, _File]) -> List[Ranked]:
    try:
        own = _read(name)
        source = _bundle(name, own, known)
    except (OSError, ValueError) as error:
        return [Ranked(name, None, "invalid", None, None, None, str(error))]
    picks: List[Tuple[Optional[str], Optional[str]]] = [
        (level, json.dumps({"level": number})) for number, level in enumerate(own.levels)]
    return [Ranked(name, level, *db.execute(_SOLVE, (source, rules, pick)).fetchone())
            for level, pick in (picks if picks and not is_whole else [(None, None)])]


def rank(db: Any, path: StrPath, rules: Union[str, bytes, Dict[str, Any]]) -> List[Ranked]:
    """Solves each Tiled map and LDtk level in a file, or in and below a folder. The least `best`
    comes first, and what is lost or cannot be read comes last, with its reason. With the rule
    `world`, each LDtk project and Tiled world is solved whole.

    `db` is a connection of sqlite3 or apsw that has the extension.
    """
    if isinstance(rules, os.PathLike):
        raise TypeError("sqlite_dungeon.rank: rules is a path, so pass its read_text()")
    text = rules if isinstance(rules, (str, bytes)) else json.dumps(rules)
    is_whole = bool(db.execute(_IS_WHOLE, (text,)).fetchone()[0])
    names = ([os.fspath(path)] if os.path.isfile(path)
             else _worlds_or_maps(_levels_in(Path(path)), is_whole))
    if not names:
        raise FileNotFoundError(
            f"sqlite_dungeon.rank: there is no Tiled map or .ldtk project in {os.fspath(path)}")
    known: Dict[str, _File] = {}
    rows = [row for name in names for row in _rank_file(db, name, text, is_whole, known)]
    return sorted(rows, key=lambda row: (row.best is None, row.best))
