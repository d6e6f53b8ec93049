"""Requests to one XML service: paced, retried, and checked for errors that arrive under HTTP 200."""

import time
from collections.abc import Callable, Mapping
from http import HTTPStatus
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from lxml import etree

from interplay.errors import InterplayError

#: Seconds to wait before each further attempt, unless the service asks for longer.
RETRY_WAITS = (1.0, 2.0, 4.0, 8.0)
LONGEST_WAIT = 120.0
#: The largest answer, decompressed. 200 PubMed records take about 5 MB.
MAX_ANSWER_BYTES = 200_000_000
_TIMEOUT = urllib3.Timeout(connect=10, read=60)


class ServiceError(InterplayError):
    """A request failed for good."""


class NotFoundError(ServiceError):
    """HTTP 404."""


class _TransientError(Exception):
    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Client:
    """`find_error` gives the message of an error inside a well-formed answer. `secret` appears in no message."""

    def __init__(
        self, name: str, base_url: str, pause: float, find_error: Callable[[etree._Element], str], secret: str = ""
    ) -> None:
        self._name, self._base_url = name, base_url.rstrip("/")
        self._pause, self._find_error, self._secret = pause, find_error, secret
        self._pool = connection_pool(base_url)
        self._next_request = 0.0

    def request(self, path: str, form: Mapping[str, str] | None = None) -> tuple[bytes, etree._Element]:
        """GET, or POST a form. Gives the whole answer, as bytes and parsed."""
        waits = iter(RETRY_WAITS)
        while True:
            time.sleep(max(0.0, self._next_request - time.monotonic()))
            try:
                body = self._send(f"{self._base_url}/{path}", form)
                return body, self._parse(body)
            except _TransientError as error:
                if (wait := next(waits, None)) is None or error.wait > LONGEST_WAIT:
                    cause = str(error).replace(self._secret, "***") if self._secret else str(error)
                    raise ServiceError(f"{self._name}: {cause}; try again later") from None
                time.sleep(max(wait, error.wait))
            finally:
                self._next_request = time.monotonic() + self._pause

    def _send(self, url: str, form: Mapping[str, str] | None) -> bytes:
        # Retries are made here rather than by urllib3, so that they keep the pace and cover bad bodies too.
        options = {"preload_content": False, "retries": False, "timeout": _TIMEOUT}
        try:
            if form is None:
                response = self._pool.request("GET", url, **options)  # type: ignore[arg-type]
            else:
                response = self._pool.request("POST", url, fields=form, encode_multipart=False, **options)  # type: ignore[arg-type]
            with response:
                self._check_status(response)
                body = response.read(MAX_ANSWER_BYTES + 1)
        except urllib3.exceptions.HTTPError as error:
            raise _TransientError(f"no answer from {urlsplit(url).hostname} ({type(error).__name__})") from None
        if len(body) > MAX_ANSWER_BYTES:
            raise ServiceError(f"{self._name}: the answer is over the limit of {MAX_ANSWER_BYTES:,} bytes")
        return body

    def _check_status(self, response: urllib3.BaseHTTPResponse) -> None:
        """An error's body is never shown: NCBI's repeats the caller's key or address."""
        cause = f"HTTP status {response.status}"
        if response.status == HTTPStatus.TOO_MANY_REQUESTS or response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise _TransientError(cause, wait=urllib3.Retry().get_retry_after(response) or 0)
        if response.status != HTTPStatus.OK:
            kind = NotFoundError if response.status == HTTPStatus.NOT_FOUND else ServiceError
            raise kind(f"{self._name}: {cause}")

    def _parse(self, body: bytes) -> etree._Element:
        try:
            root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError:
            raise _TransientError("the answer was cut off or is not XML") from None
        if message := self._find_error(root):
            raise _TransientError(message)
        return root


def connection_pool(url: str) -> urllib3.PoolManager:
    """Goes through the proxy that the environment names, as many institutions require."""
    address = urlsplit(url)
    headers = urllib3.make_headers(accept_encoding="gzip", user_agent="interplay")
    proxy = getproxies().get(address.scheme)
    if not proxy or proxy_bypass(address.netloc):
        return urllib3.PoolManager(headers=headers)
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = urllib3.make_headers(proxy_basic_auth=urllib3.util.parse_url(proxy).auth)
    return urllib3.ProxyManager(proxy, headers=headers, proxy_headers=login)
