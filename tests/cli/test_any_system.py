"""What goes differently on Windows, where .ci/platforms runs these too."""

import os
import shutil
import subprocess
from pathlib import Path

import made_up
import pytest
from processes import CHECKOUT, start


def test_namesakes_with_absolute_paths_are_copied_into_an_empty_folder(docdater, tmp_path):
    inputs = [tmp_path / box / "texts" for box in "ab"]
    for folder, name in zip(inputs, ("one.txt", "two.txt"), strict=True):
        folder.mkdir(parents=True)
        (folder / name).write_text(name)
    id_ = docdater("inspect", *inputs).stdout.splitlines()[1].split(",")[0]
    Path("decisions.csv").write_text(f"id,date\n{id_},1859\n")
    Path("out").mkdir()
    docdater("apply", "decisions.csv", *inputs, "--out", "out")
    assert sorted(path.parts[-3:] for path in Path("out").rglob("*.txt")) == [
        ("a", "texts", "one.txt"),
        ("b", "texts", "two.txt"),
    ]


def test_a_reader_that_stops_early_gets_no_error(tmp_path):
    table = made_up.write_table(tmp_path / "many.csv", made_up.documents(2000))
    with start("inspect", table, "--text") as process:
        process.stdout.readline()
        process.stdout.close()
        said = process.stderr.read()
    assert "Error" not in said
    assert "Exception" not in said


@pytest.mark.skipif(os.name == "nt", reason="it is a shell script")
def test_the_macs_launcher_says_where_to_get_python(tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    launcher = CHECKOUT / "Start docdater on a Mac.command"
    done = subprocess.run(launcher, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, "python.org/downloads" in done.stdout) == (1, True)
