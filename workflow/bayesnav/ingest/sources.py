"""Find a public source's files in a mirror, or download them. Only pinned bytes are accepted."""

import io
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.core.receipts import sha256, write_whole
from bayesnav.ingest.settings import Source

CONNECT_SECONDS, SILENCE_SECONDS = 3, 8
FILE = "{file}"


def locate(source: Source, folders: Iterable[Path]) -> list[Path] | None:
    """The selected files, from the first folder that has all of them with the right hashes."""
    pinned = {f"{source.name}/{file}": digest for file, digest in source.files.items()}
    for folder in folders:
        paths = {folder / name: pinned[name] for name in source.selected}
        if all(path.is_file() and sha256(path.read_bytes()) == paths[path] for path in paths):
            return list(paths)
    return None


def download(source: Source, cache: Path) -> None:
    """Store the pinned files under `cache`, or nothing at all.

    The download stays in memory, and members are told apart by hash alone: an archive's own file
    names may identify participants, and must reach neither the disk nor a message.
    """
    wanted = {
        file: digest
        for file, digest in source.files.items()
        if FILE not in source.url or f"{source.name}/{file}" in source.selected
    }
    try:
        found = {
            digest: content
            for url in dict.fromkeys(source.url.replace(FILE, file) for file in wanted)
            for content in _contents(_received(url), url)
            if (digest := sha256(content)) in wanted.values()
        }
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        response = getattr(error, "response", None)
        cause = type(error).__name__ if response is None else f"HTTP {response.status_code}"
        raise InputError(f"the download failed ({cause})") from None
    if wrong := [file for file, digest in wanted.items() if digest not in found]:
        raise InputError(f"the download has no file with the SHA-256 pinned for {wrong[0]}")
    paths = {cache / source.name / file: digest for file, digest in wanted.items()}
    for path, digest in paths.items():
        if path.is_symlink() or (path.exists() and sha256(path.read_bytes()) != digest):
            raise InputError(f"{path} is in the way of the download. Move it")
    for path, digest in paths.items():
        if not path.exists():
            write_whole(path, found[digest])


def _received(url: str) -> io.BytesIO:
    import requests  # slow to import, and most runs download nothing
    from tqdm import tqdm

    received = io.BytesIO()
    with requests.get(url, stream=True, timeout=(CONNECT_SECONDS, SILENCE_SECONDS)) as reply:
        reply.raise_for_status()
        size = int(reply.headers.get("Content-Length", 0)) or None
        with tqdm.wrapattr(received, "write", size, leave=False) as counted:
            for chunk in reply.iter_content(2**16):
                counted.write(chunk)
    return received


def _contents(received: io.BytesIO, url: str) -> Iterator[bytes]:
    if not url.endswith((".tar.gz", ".tgz")):
        yield received.getvalue()
        return
    received.seek(0)
    with tarfile.open(fileobj=received) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                yield stream.read()
