"""Finding, among the sources, the images that a document's row or file names."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from docdater.corpus.document import Document
from docdater.corpus.reading.files import folder_files, path_parts

MEDIA_TYPES = {
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".png": "image/png",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".tif": "image/tiff",
    ".tiff": "image/tiff",
}
_IN_MARKUP = re.compile(
    r"""(?:\b(?:facs|url|imageFilename)\s*=\s*["']|<fileName>|\bimage\s+(?:"|&quot;))([^"'<&]+)"""
)
_MARKUP = (".xml", ".tei", ".hocr")


class Scans:
    def __init__(self, sources: Path) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_stem: dict[Path, list[str]] = defaultdict(list)
        for file in folder_files(sources):
            if file.path.suffix.lower() in MEDIA_TYPES:
                self._by_name[file.path.name.casefold()].append(file.name)
                self._by_stem[file.path.with_suffix("")].append(file.name)

    def of(self, document: Document) -> list[str]:
        """Their names within the sources. An image beside the file, of the same name, counts."""
        if not self._by_name:
            return []
        path = Path(document.source)
        names = [name.strip() for cell in document.extra.values() for name in cell.split(";")]
        if path.suffix.lower() in _MARKUP and path.is_file():
            names += map(unquote, _IN_MARKUP.findall(path.read_text("utf-8", "replace")))
        found = [scan for name in names if (scan := self._find(name, path))]
        return list(dict.fromkeys(found or self._by_stem.get(path.with_suffix(""), [])))

    def _find(self, name: str, near: Path) -> str | None:
        """Of namesakes: the one whose folders agree with the name, and then with the document."""
        parts = path_parts(name.casefold())
        if "://" in name or not parts:
            return None

        def merit(scan: str) -> tuple[bool, bool]:
            path = PurePosixPath(scan.casefold())
            beside = near.parent.as_posix().casefold().endswith(f"/{path.parent}")
            return list(path.parts[-len(parts) :]) == parts, beside

        namesakes = self._by_name.get(parts[-1], [])
        best = [scan for scan in namesakes if merit(scan) == max(map(merit, namesakes))]
        return best[0] if len(best) == 1 else None
