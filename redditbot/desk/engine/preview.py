"""Markdown as a tree of plain values, from which the page builds elements. No HTML is passed."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Node = str | dict[str, object]

_WEB = re.compile("https?://", re.IGNORECASE)


def tree(markdown: str) -> list[Node]:
    return list(_children(SyntaxTreeNode(_parser().parse(markdown))))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False})
    return parser.enable(["table", "strikethrough"]).disable("image")


def _children(parent: SyntaxTreeNode) -> Iterator[Node]:
    for node in parent.children:
        match node.type:
            case "text":
                yield node.content
            case "softbreak":
                yield " "
            case "code_inline":
                yield {"tag": "code", "children": [node.content]}
            case "code_block" | "fence":
                yield {"tag": "pre", "children": [node.content]}
            case "link" if not _WEB.match(str(node.attrs["href"])):
                yield from _children(node)
            case _ if node.type == "inline" or node.hidden:
                yield from _children(node)
            case _:
                yield _element(node)


def _element(node: SyntaxTreeNode) -> Node:
    element: dict[str, object] = {"tag": node.tag, "children": list(_children(node))}
    if "href" in node.attrs:
        element["href"] = node.attrs["href"]
    if "style" in node.attrs:
        element["align"] = str(node.attrs["style"]).removeprefix("text-align:")
    return element
