"""Turns the makers' downloads into a corpus folder, which is touched only once the whole corpus has been read."""

import gzip
import shutil
import tarfile
import zipfile
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import urllib3

from interplay.corpora import catalogue
from interplay.corpora.corpus import Corpus
from interplay.errors import InterplayError
from interplay.reading.services.client import connection_pool

#: For one download, and for all that it unpacks to. The largest sources are whole repositories.
MAX_BYTES = 8_000_000_000
MAX_MEMBERS = 500_000
#: Archives inside archives are opened this deep. ChemProt's zip holds zips.
_DEEPEST_ARCHIVE = 2
_RETRIES = urllib3.Retry(
    total=None,
    connect=3,
    read=3,
    status=3,
    other=0,
    redirect=10,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
)
_TIMEOUT = urllib3.Timeout(connect=10, read=60)
_CHUNK = 1 << 20


def fetch(name: str, root: Path, sources: Sequence[str] = (), report: Callable[[str], None] = lambda _: None) -> None:
    """Adds the files that a corpus lacks under `root`, and never replaces one.

    `sources` are addresses, archives, files or folders to take them from, in place of the makers' addresses.
    """
    corpus = catalogue.find(name)
    missing = catalogue.missing_files(corpus, root)
    if not missing:
        return
    if borrowed := [file for file in missing if ".." in PurePosixPath(file).parts]:
        raise InterplayError(f"{name} also reads {borrowed[0]}; fetch the corpus that it belongs to first")
    if not (sources := sources or corpus.downloads):
        raise InterplayError(
            f"{name}: no address is known that gives the files without an account or a form. Download them from "
            f"{corpus.url} and run `interplay corpora fetch {name} --from FILE`"
        )
    root.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetch-", dir=root) as scratch:
        pool, trial = Path(scratch, "sources"), Path(scratch, "trial")
        for number, source in enumerate(sources):
            report(f"{name}: reading {source}")
            _gather(source, pool / str(number))
        for file in corpus.files:
            target = catalogue.locate(corpus, trial, file)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file not in missing:
                shutil.copyfile(catalogue.locate(corpus, root, file), target)
            elif not _assemble(PurePosixPath(file), pool, target):
                raise _other_layout(corpus, f"it holds no {file.removesuffix('.gz')}")
        try:
            catalogue.check(name, trial)
        except InterplayError as error:
            raise _other_layout(corpus, str(error).replace(f"{trial / corpus.folder}: ", "")) from error
        for file in missing:
            (root / corpus.folder / file).parent.mkdir(parents=True, exist_ok=True)
            (trial / corpus.folder / file).rename(root / corpus.folder / file)


def _other_layout(corpus: Corpus[Any], cause: str) -> InterplayError:
    return InterplayError(
        f"{corpus.name}: the source is not in the form that Interplay reads ({cause}), so nothing was kept. "
        f"Put {', '.join(corpus.files)} in {corpus.folder} yourself; see {corpus.url}"
    )


def _gather(source: str, folder: Path) -> None:
    """Copies a source into `folder`, with each archive unpacked beside itself."""
    folder.mkdir(parents=True)
    if source.startswith(("http://", "https://")):
        _download(source, folder / (PurePosixPath(urlsplit(source).path).name.strip(".") or "download"))
    elif (path := Path(source).resolve()).is_dir():
        if folder.resolve().is_relative_to(path):
            raise InterplayError(f"{source} holds the corpora folder itself; name the download inside it")
        shutil.copytree(path, folder / path.name, copy_function=shutil.copyfile)
    elif path.is_file():
        shutil.copyfile(path, folder / Path(source).name)
    else:
        raise InterplayError(f"{source} is not a file, a folder or an http(s) address")
    _Unpacker().unpack_all(folder, _DEEPEST_ARCHIVE)


def _download(url: str, target: Path) -> None:
    try:
        response = connection_pool(url).request(
            "GET", url, headers={"User-Agent": "interplay"}, preload_content=False, retries=_RETRIES, timeout=_TIMEOUT
        )
        with response, target.open("wb") as file:
            if response.status != HTTPStatus.OK:
                raise InterplayError(f"{url}: HTTP status {response.status}")
            while chunk := response.read(_CHUNK, decode_content=False):
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    raise InterplayError(f"{url}: the download is over the limit of {MAX_BYTES:,} bytes")
    except urllib3.exceptions.HTTPError as error:
        raise InterplayError(f"{url}: the download failed ({getattr(error, 'reason', None) or error})") from error


class _Unpacker:
    """Unpacks plain files only, inside the archive's own folder, within one budget for nested archives."""

    def __init__(self) -> None:
        self._bytes = self._members = 0

    def unpack_all(self, folder: Path, depth: int) -> None:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.name.endswith((".zip", ".tar", ".tar.gz", ".tgz")) and not _is_litter(path):
                inside = path.with_name(f"{path.name}.unpacked")
                try:
                    self._unpack(path, inside)
                except (*catalogue.BAD_FILE, RuntimeError) as error:  # RuntimeError: an encrypted zip
                    raise InterplayError(f"{path.name} cannot be unpacked: {error}") from error
                if depth > 1:
                    self.unpack_all(inside, depth - 1)

    def _unpack(self, path: Path, folder: Path) -> None:
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as zipped:
                for entry in zipped.infolist():
                    self._admit(path, folder, entry.filename, entry.file_size)
                zipped.extractall(folder)
        else:
            with tarfile.open(path, "r|*") as tarred:
                for member in tarred:
                    self._admit(path, folder, member.name, member.size)
                    if member.isfile() and (content := tarred.extractfile(member)):
                        (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                        with (folder / member.name).open("wb") as file:
                            shutil.copyfileobj(content, file)

    def _admit(self, archive: Path, folder: Path, name: str, size: int) -> None:
        self._bytes += size
        self._members += 1
        if not (folder / name).is_relative_to(folder) or ".." in Path(name).parts:
            raise InterplayError(f"{archive.name} holds a path outside its own folder: {name}")
        if self._bytes > MAX_BYTES or self._members > MAX_MEMBERS:
            raise InterplayError(f"{archive.name} unpacks to over {MAX_BYTES:,} bytes or {MAX_MEMBERS:,} files")


def _assemble(file: PurePosixPath, pool: Path, target: Path) -> bool:
    """Makes a file from its namesake among the sources: as it is, gzipped, or packed from a folder."""
    if found := _find(pool, file):
        shutil.copyfile(found, target)
    elif file.name.endswith(".tar.gz"):
        stem = file.name.partition(".")[0]
        # A shared task publishes an archive a split, with no folder named after the whole corpus.
        folders = [path for path in sorted(pool.rglob(stem)) if path.is_dir()][:1] or [
            path for path in sorted(pool.glob("*/*/*")) if path.is_dir()
        ]
        if not folders:
            return False
        with tarfile.open(target, "w:gz") as archive:
            for folder in folders:
                archive.add(
                    folder, folder.name, filter=lambda member: None if _is_litter(Path(member.name)) else member
                )
    elif file.suffix == ".gz" and (found := _find(pool, file.with_suffix(""))):
        with found.open("rb") as plain, gzip.open(target, "wb") as compressed:
            shutil.copyfileobj(plain, compressed)
    else:
        return False
    return True


def _find(pool: Path, file: PurePosixPath) -> Path | None:
    """Prefers a file in a folder of the right name: BC2GM has a GENE.eval for each split."""
    paths = sorted(path for path in pool.rglob(file.name) if path.is_file())
    return min(paths, key=lambda path: path.parent.name != file.parent.name, default=None)


def _is_litter(path: Path) -> bool:
    """macOS adds a `._` twin of each file to the archives that it makes."""
    return path.name.startswith("._")
