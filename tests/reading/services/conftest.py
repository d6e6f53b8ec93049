"""A loopback server that answers as E-utilities and Europe PMC do."""

import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from interplay.reading.services import client

DATE_RANGE = re.compile(r'"([\d/]+)"\[(\w+)\] : "([\d/]+)"\[\2\]')


@dataclass
class Paper:
    abstract: str = "Gefitinib inhibits EGFR."
    #: A paper can have both an online and a print date.
    dates: dict = field(default_factory=lambda: {"PDAT": ["2020/05/05"], "EDAT": ["2020/05/05"]})
    pmcid: str | None = None
    body: str | None = None
    retracted: bool = False

    def matches(self, term):
        in_dates = (any(a <= day <= b for day in self.dates[name]) for a, name, b in DATE_RANGE.findall(term))
        return all(in_dates) and (self.retracted or "retracted publication[pt]" not in term)

    def xml(self, pmid):
        kind = '<PublicationTypeList><PublicationType UI="D016441"/></PublicationTypeList>' * self.retracted
        pmc = f'<ArticleId IdType="pmc">{self.pmcid}</ArticleId>' if self.pmcid else ""
        return (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Study {pmid}.</ArticleTitle>"
            f"<Abstract><AbstractText>{self.abstract}</AbstractText></Abstract>{kind}</Article></MedlineCitation>"
            f"<PubmedData><ArticleIdList>{pmc}</ArticleIdList></PubmedData></PubmedArticle>"
        )

    def jats(self):
        return (
            f'<article><front><article-meta><article-id pub-id-type="pmcid">{self.pmcid}</article-id><title-group>'
            f"<article-title>Study.</article-title></title-group><abstract><p>{self.abstract}</p></abstract>"
            f"</article-meta></front><body><sec><title>Results</title><p>{self.body}</p></sec></body></article>"
        )


class Services:
    def __init__(self):
        self.papers = {}
        #: (path, form, seconds slept so far) of each request.
        self.requests = []
        #: For a path's ending, the (status, body, headers) to give before the true answer. Status 0 hangs up.
        self.faults = {}
        self.now = 0.0

    def add(self, pmid, **facts):
        self.papers[pmid] = Paper(**facts)

    def fetched(self):
        return [int(pmid) for _, form, _ in self.requests if "id" in form for pmid in form["id"].split(",")]

    def answer(self, path, form):
        self.requests.append((path, form, self.now))
        if faults := self.faults.get(path.rpartition("/")[2]):
            return faults.pop(0)
        if path.endswith("esearch.fcgi"):
            ids = [pmid for pmid, paper in reversed(self.papers.items()) if paper.matches(form["term"])]
            listed = "".join(f"<Id>{pmid}</Id>" for pmid in ids[: min(int(form["retmax"]), 9_999)])
            return 200, f"<eSearchResult><Count>{len(ids)}</Count><IdList>{listed}</IdList></eSearchResult>", {}
        if path.endswith("efetch.fcgi"):
            ids = sorted(set(map(int, form["id"].split(","))) & self.papers.keys())
            return 200, f"<PubmedArticleSet>{''.join(self.papers[n].xml(n) for n in ids)}</PubmedArticleSet>", {}
        articles = [paper for paper in self.papers.values() if paper.body and path == f"/{paper.pmcid}/fullTextXML"]
        return (200, articles[0].jats(), {}) if articles else (404, "", {})

    # The client's clock, so that its waits are checked without being sat through.
    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def services(monkeypatch):
    state = Services()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
            status, body, headers = state.answer(self.path, form)
            if status:
                self.send_response(status)
                for name, value in {"Content-Length": len(body.encode()), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("INTERPLAY_EUTILS_URL", "INTERPLAY_EUROPE_PMC_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("NCBI_API_KEY", raising=False)
        monkeypatch.setattr(client, "time", state)
        yield state
        server.shutdown()
