"""Install the light distribution beside this folder, if need be, and open the app.

Its arguments go to ``docdater app``. The two "Start docdater" files and ``make app`` run it.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ENVIRONMENT = CHECKOUT / ".venv-light"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = ENVIRONMENT / "installed"


def wanted() -> str:
    """An environment names its folder and its Python, so it is made anew if either changes."""
    lists = (CHECKOUT / name for name in ("light/pyproject.toml", "constraints.txt"))
    return "\n".join([str(CHECKOUT), sys.version, *(path.read_text("utf-8") for path in lists)])


def install() -> None:
    print("Installing docdater. This takes a few minutes and 700 MB, once.", flush=True)
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--prefer-binary"]
    chosen = ["--constraint", "constraints.txt", "--editable", "./light"]
    subprocess.run([*pip, *chosen], cwd=CHECKOUT, check=True)
    RECEIPT.write_text(wanted(), "utf-8")


def main() -> int:
    try:
        if not (PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_text("utf-8") == wanted()):
            install()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"docdater could not be installed in {ENVIRONMENT} ({error}).\n"
            "Check the internet connection and the free space, and start it again."
        )
    command = [str(PYTHON), "-m", "docdater", "app", *sys.argv[1:]]
    # On Windows, Python 3.11 misreads the install's own pointer to a folder with an accent.
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(CHECKOUT / "src")}) as app:
        try:
            return app.wait()
        except KeyboardInterrupt:  # The app has heard it too.
            return app.wait()


if __name__ == "__main__":
    sys.exit(main())
