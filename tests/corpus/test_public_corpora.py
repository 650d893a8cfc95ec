import hashlib
import shutil
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from docdater.chronology.timeline import Timeline
from docdater.corpus.documents import check_documents
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.corpus.published.sotu import read_sotu
from docdater.corpus.sources import SourceSettings, read_corpus
from docdater.errors import DownloadError, InputError

TIMELINE = Timeline(1901, 1954, (1901, 1919, 1927, 1943, 1948))
ZIP = "DadoEval2020-Train.zip"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


@pytest.fixture
def official(tmp_path):
    root = write(
        tmp_path / "DaDoEval-commit",
        {
            "README.txt": "About the task.",
            "Test_Release/same-genre/s.txt": "Un discorso.",
            "Test_Release/cross-genre/c.txt": "Una lettera.",
            "Gold-test/GoldStandard_same-genre.tsv": "s.txt\t1953\tClass5\t1951-1955\n",
        },
    )
    with zipfile.ZipFile(root / ZIP, "w") as archive:
        archive.writestr("x/y/a.txt", "Perché sì.")
        archive.writestr("x/y/b.txt", "Perché no.")
        archive.writestr("__MACOSX/x/y/._a.txt", "litter")
        archive.writestr("x/list.txt", "a.txt\t1902\tClass1\t1901-1905\nb\tClass2\t1920\n")
    return root


@pytest.fixture
def server(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield served, f"http://127.0.0.1:{http.server_port}/corpus.zip"
        http.shutdown()


def dates(documents):
    return documents[["id", "set", "earliest", "latest"]].fillna(0).to_numpy().tolist()


def test_the_official_layout_gives_years_and_an_unlabelled_set(official):
    assert dates(read_dadoeval(official, TIMELINE)) == [
        ["a.txt", "train", 1902, 1902],
        ["b.txt", "train", 1920, 1920],
        ["s.txt", "same_genre", 1953, 1953],
        ["c.txt", "cross_genre", 0, 0],
    ]


@pytest.mark.parametrize(
    "table",
    [
        "a.txt\tClass1\nb.txt\tClass4\n",
        "\ufeffTraining set\r\n\r\nfile;period\r\nA.TXT;class1\r\n;\r\nb.txt; CLASS 4\r\n",
    ],
)
def test_periods_alone_give_intervals(tmp_path, table):
    write(tmp_path, {"Train/a.txt": "Uno.", "Train/b.txt": "Due.", "Train.tsv": table})
    assert [row[2:] for row in dates(read_dadoeval(tmp_path, TIMELINE))] == [
        [1901, 1918],
        [1943, 1947],
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("gone.txt\tClass1", r"row 3: the file 'gone.txt' is missing"),
        ("c.txt\tClass9", r"row 3: unknown label 'Class9'"),
        ("c.txt\tlate", r"row 3: unknown label 'late'"),
        ("c.txt\tClass1\t1950", r"row 3: the labels Class1, 1950 share no year"),
        ("c.txt\t1850", r"row 3: 'c.txt' is dated outside the timeline"),
        ("c.txt", r"row 3: 'c.txt' is a training document without a date"),
        ("a.txt\tClass1", r"row 3: duplicate id 'a.txt', first seen in .*row 1"),
        ("empty.txt\tClass1", r"row 3: 'empty.txt' has no text"),
        ("twin.txt\tClass1", r"'t.txt' has the text of a training document"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    texts = {"a": "Uno.", "b": "Due.", "c": "Tre.", "empty": " ", "twin": "Otto."}
    write(tmp_path, {f"Train/{name}.txt": text for name, text in texts.items()})
    write(tmp_path, {"Train.tsv": f"a.txt\tClass1\nb.txt\tClass2\n{row}\n"})
    write(tmp_path, {"same-genre/t.txt": "Otto."})
    with pytest.raises(InputError, match=message):
        check_documents(read_dadoeval(tmp_path, TIMELINE), TIMELINE)


def test_the_download_is_checked_and_made_once(official, server, empty_cache):
    served, url = server
    shutil.make_archive(served / "corpus", "zip", official.parent, official.name)
    content = (official / ZIP).read_bytes()
    blob = hashlib.sha1(f"blob {len(content)}\0".encode() + content).hexdigest()
    wrong = SourceSettings(reader="dadoeval", download={"url": url, "blobs": {ZIP: "0" * 40}})
    with pytest.raises(DownloadError, match=f"has the git hash {blob}"):
        read_corpus(wrong, None, TIMELINE)
    right = SourceSettings(reader="dadoeval", download={"url": url, "blobs": {ZIP: blob}})
    first = read_corpus(right, None, TIMELINE)
    (served / "corpus.zip").unlink()
    assert dates(first) == dates(read_corpus(right, None, TIMELINE))
    assert len(first) == 4


def test_a_failed_download_says_how_to_name_a_copy(server, empty_cache):
    with pytest.raises(DownloadError, match=r"404.*--params corpus_root=PATH"):
        read_corpus(SourceSettings(reader="dadoeval", download={"url": server[1]}), None, TIMELINE)


def test_the_bundled_corpus_is_sound():
    documents = read_sotu()
    check_documents(documents, Timeline(1945, 2026))
    assert 1100 < len(documents) < 1300
    assert set(documents["set"]) == {"train", "same_genre", "cross_genre"}


def test_the_real_dadoeval_files(corpora):
    documents = read_dadoeval(corpora / "dadoeval", TIMELINE)
    check_documents(documents, TIMELINE)
    assert documents["set"].value_counts().tolist() == [2210, 549, 100]
