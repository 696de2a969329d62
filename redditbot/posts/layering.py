"""Merging an operator's template with the shipped one, so that it works after an upgrade."""

from collections.abc import Iterator, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes


class LayeredLoader(jinja2.FileSystemLoader):
    """Whatever a file does not define comes from those of the same name in the later folders."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(folders, "utf-8-sig")
        self._beneath = folders[1:]

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        source, filename, is_current = self.get_source(environment, name)
        beneath = [folder / name for folder in self._beneath]
        beneath = [file for file in beneath if file.is_file() and not file.samefile(filename)]
        if not beneath:
            return super().load(environment, name, globals)  # It may have been compiled already.
        # Trees are joined, and not texts, so that an error has the line of the operator's file.
        tree = environment.parse(source, name, filename)
        for shipped in beneath:
            _underlay(tree, environment.parse(shipped.read_text("utf-8"), name))
        code = environment.compile(tree, name, filename)
        return environment.template_class.from_code(environment, code, globals or {}, is_current)


def _underlay(override: nodes.Template, shipped: nodes.Template) -> None:
    own = {_defined_by(node): node for node in override.body}
    inherited = []
    for node in shipped.body:
        name = _defined_by(node)
        if name and name in own:
            _complete_tables(own[name], node)
        elif name:
            inherited.append(node)
    for lookup in override.find_all(nodes.Getitem):
        _admit_other_events(lookup)
    override.body[:0] = inherited


def _admit_other_events(lookup: nodes.Getitem) -> None:
    """The first release looked titles up in `{"joust": ...}[kind]`, which lacks any later event."""
    table = lookup.node
    if isinstance(table, nodes.Dict) and nodes.Const("joust") in (pair.key for pair in table.items):
        lookup.node = nodes.Filter(table, "with_event", [lookup.arg], [], None, None)
        lookup.node.set_lineno(table.lineno)


def _defined_by(node: nodes.Node) -> str | None:
    match node:
        case nodes.Macro(name=name) | nodes.Import(target=name):
            return name
        case nodes.Assign(target=nodes.Name(name=name)):
            return name
    return None


def _complete_tables(own: nodes.Node, shipped: nodes.Node) -> None:
    """Add the words for whatever is newer than the override, such as a command's line of help."""
    for table in _tables(own):
        keys = [pair.key for pair in table.items]
        for twin in _tables(shipped):
            new = [pair for pair in twin.items if pair.key not in keys]
            if len(new) < len(twin.items):
                table.items += (pair for pair in new if isinstance(pair.value, nodes.Const))


def _tables(definition: nodes.Node) -> Iterator[nodes.Dict]:
    """`set table = {...}` and `{...}[key]`, where a missing key would be an error."""
    for node in (definition, *definition.find_all(nodes.Getitem)):
        if isinstance(node, nodes.Assign | nodes.Getitem) and isinstance(node.node, nodes.Dict):
            yield node.node
