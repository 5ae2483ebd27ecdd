"""Downloads, against a server on loopback."""

import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import RAW, simulated, snakemake, write_config

from bayesnav.ingest import sources
from bayesnav.ingest.files import PublicData
from bayesnav.ingest.settings import Source

CONTENT = simulated(participants=4, trials=6)[RAW].to_csv(index=False).encode()
PRIVATE = "private_name"


def archive(content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, data in {f"repo/{PRIVATE}.dat": content, "repo/notes": b"unpinned"}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mode = self.server.mode
        self.server.requests += 1
        if mode == "silent":
            self.server.released.wait(10)
            return
        body = archive(b"other" if mode == "wrong" else CONTENT) if ".gz" in self.path else CONTENT
        self.send_response(404 if mode == "gone" else 200)
        if mode != "cut, of unknown length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if mode.startswith("cut") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mode, server.requests, server.released = "sound", 0, threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.released.set()
        server.shutdown()


def source(server, file="commit.tar.gz"):
    url = f"http://127.0.0.1:{server.server_port}/{file}"
    return Source(name="public", url=url, files={"s01.csv": sources.sha256(CONTENT)})


@pytest.mark.parametrize("file", ["commit.tar.gz", "one.csv"])
def test_only_pinned_files_are_stored_under_our_names_and_only_once(server, tmp_path, capsys, file):
    for _ in range(2):
        (path,) = PublicData(["no such folder"], True).files(source(server, file))
    assert path.read_bytes() == CONTENT
    assert [p for p in tmp_path.rglob("*") if p.is_file()] == [
        tmp_path / "resources/public/s01.csv"
    ]
    assert server.requests == 1
    terminal = capsys.readouterr().err
    assert "%|" in terminal  # a progress bar
    assert PRIVATE not in terminal


@pytest.mark.parametrize(
    ("mode", "cause"),
    [
        ("wrong", "SHA-256 pinned for s01.csv"),
        ("cut", "download failed"),
        ("cut, of unknown length", "download failed"),
        ("gone", "HTTP 404"),
        ("silent", "Timeout"),
    ],
)
def test_a_bad_download_stores_nothing_and_is_tried_once(
    server, tmp_path, monkeypatch, mode, cause
):
    monkeypatch.setattr(sources, "SILENCE_SECONDS", 0.5)
    server.mode, public = mode, PublicData([], True)
    assert [public.files(source(server)) for _ in range(2)] == [None, None]
    assert cause in public.cause(source(server))
    assert (server.requests, list(tmp_path.iterdir())) == (1, [])


def test_a_mirror_is_used_only_if_its_hashes_are_right(server, tmp_path):
    for mirror, content in {"altered": b"x", "sound": CONTENT}.items():
        (tmp_path / mirror / "public").mkdir(parents=True)
        (tmp_path / mirror / "public/s01.csv").write_bytes(content)
    assert PublicData(["altered", "sound"], True).files(source(server))[0].parts[0] == "sound"
    offline = PublicData(["altered"], may_download=False)
    assert offline.files(source(server)) is None
    assert "altered is incomplete or altered, and `download` is false" in offline.cause(
        source(server)
    )
    assert server.requests == 0


def test_a_run_survives_a_missing_source_and_the_next_tries_again(server, tmp_path):
    entry = {
        "kind": "cue_combination",
        "source": source(server).model_dump(),
        "conflict": {"rotation": -15},
    }
    write_config(tmp_path, download=True, datasets={"theirs": entry})
    snakemake(tmp_path, "--dry-run")
    assert server.requests == 0

    server.mode = "cut"
    for _ in range(2):  # the second run has nothing to do, and must still say so
        assert "Left out: theirs" in "".join(snakemake(tmp_path).splitlines()[-6:])
    assert "theirs: Run again" in (tmp_path / "results/index.html").read_text(encoding="utf-8")

    server.mode = "sound"
    assert "Left out" not in snakemake(tmp_path, "results/theirs/trials.csv")
    plan = snakemake(tmp_path, "--dry-run", "--quiet", "host")
    assert "rule write_index" in plan
    assert "results/theirs/report.html" in plan


def test_a_url_with_a_place_for_the_file_fetches_only_what_is_selected(server):
    files = {"one.csv": (digest := sources.sha256(CONTENT)), "other.csv": digest}
    own = source(server, "{file}").model_copy(update={"files": files, "select": "one.csv"})
    (path,) = PublicData([], True).files(own)
    assert (path.read_bytes(), server.requests) == (CONTENT, 1)
