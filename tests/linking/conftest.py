import re

import pytest

from interplay.linking import Linker
from interplay.records import Document, Mention

TYPES = {"": "protein", "c:": "chemical", "d:": "disease"}


@pytest.fixture(scope="session")
def marked():
    """Makes a Document from text in which {X} is a protein, {c:X} a chemical and {d:X} a disease."""

    def make(markup):
        text, mentions = "", []
        for plain, prefix, name in re.findall(r"([^{]*)(?:\{([cd]:)?([^}]*)\})?", markup):
            text += plain
            if name:
                mentions.append(Mention(name, len(text), len(text) + len(name), TYPES[prefix]))
                text += name
        return Document("test", "", text, tuple(mentions))

    return make


@pytest.fixture(scope="session")
def linker():
    return Linker()


@pytest.fixture(scope="session")
def link(marked, linker):
    return lambda markup: linker.link(marked(markup)).mentions


@pytest.fixture(scope="session")
def names(link):
    """Each mention's name if it is linked, and otherwise None."""
    return lambda markup: [mention.id and mention.name for mention in link(markup)]
