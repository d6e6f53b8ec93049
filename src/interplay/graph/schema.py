"""The database format, which docs/graph.md describes. A change to it needs a new entry in MIGRATIONS."""

#: "Intp", in the file's header.
APPLICATION_ID = 0x496E7470

_FIRST_FORMAT = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        model TEXT NOT NULL,
        settings TEXT NOT NULL,
        software TEXT NOT NULL,
        UNIQUE (model, settings)
    )""",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        status TEXT NOT NULL,
        year INTEGER,
        version INTEGER,
        extent INTEGER NOT NULL,
        retracted INTEGER NOT NULL,
        deleted_version INTEGER,
        run INTEGER REFERENCES runs,
        digest TEXT,
        mentions TEXT,
        aliases TEXT NOT NULL,
        title TEXT NOT NULL
    )""",
    """CREATE TABLE aliases (
        alias TEXT NOT NULL,
        document INTEGER NOT NULL REFERENCES documents,
        PRIMARY KEY (alias, document)
    ) WITHOUT ROWID""",
    """CREATE TABLE nodes (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        type TEXT NOT NULL,
        linked INTEGER NOT NULL,
        taxon INTEGER,
        named INTEGER NOT NULL
    )""",
    """CREATE TABLE spellings (
        id INTEGER PRIMARY KEY,
        node INTEGER NOT NULL REFERENCES nodes,
        text TEXT NOT NULL,
        name TEXT NOT NULL,
        type TEXT NOT NULL,
        taxon INTEGER NOT NULL,
        UNIQUE (node, text, name, type, taxon)
    )""",
    """CREATE TABLE search_terms (
        term TEXT NOT NULL,
        node INTEGER NOT NULL REFERENCES nodes,
        PRIMARY KEY (term, node)
    ) WITHOUT ROWID""",
    """CREATE TABLE edges (
        id INTEGER PRIMARY KEY,
        source INTEGER NOT NULL REFERENCES nodes,
        target INTEGER NOT NULL REFERENCES nodes,
        relation TEXT NOT NULL,
        aspect TEXT NOT NULL,
        directed INTEGER NOT NULL,
        documents INTEGER NOT NULL DEFAULT 0,
        hedged INTEGER NOT NULL DEFAULT 0,
        negated INTEGER NOT NULL DEFAULT 0,
        retracted INTEGER NOT NULL DEFAULT 0,
        positive INTEGER NOT NULL DEFAULT 0,
        negative INTEGER NOT NULL DEFAULT 0,
        statements INTEGER NOT NULL DEFAULT 0,
        weight INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE UNIQUE INDEX edges_by_pair ON edges (source, target, relation, aspect, directed)",
    "CREATE INDEX edges_by_source ON edges (source, documents, weight)",
    "CREATE INDEX edges_by_target ON edges (target, documents, weight)",
    """CREATE TABLE sentences (
        id INTEGER PRIMARY KEY,
        section TEXT NOT NULL,
        spans TEXT NOT NULL,
        text TEXT NOT NULL
    )""",
    """CREATE TABLE evidence (
        id INTEGER PRIMARY KEY,
        edge INTEGER NOT NULL REFERENCES edges,
        document INTEGER NOT NULL REFERENCES documents,
        sentence INTEGER NOT NULL REFERENCES sentences,
        source INTEGER NOT NULL REFERENCES spellings,
        source_start INTEGER,
        source_end INTEGER,
        target INTEGER NOT NULL REFERENCES spellings,
        target_start INTEGER,
        target_end INTEGER,
        assertion TEXT NOT NULL,
        sign INTEGER NOT NULL,
        confidence REAL NOT NULL,
        weight INTEGER NOT NULL,
        key TEXT NOT NULL
    )""",
    "CREATE INDEX evidence_by_document ON evidence (document)",
    "CREATE INDEX evidence_by_edge ON evidence (edge, document, assertion, sign, weight)",
)

#: Entry n holds the statements that take a database from format n to n + 1. Format 0 is an empty file.
MIGRATIONS: list[tuple[str, ...]] = [_FIRST_FORMAT]
