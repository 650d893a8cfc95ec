"""Take the source from the folder above. A symbolic link would not survive a clone on Windows."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedSource(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        # An unpacked source distribution has its own copy.
        root = here if (here / "src").is_dir() else here.parent
        source, licence = str(root / "src" / "docdater"), str(root / "LICENSE")
        if self.target_name == "sdist":
            build_data["force_include"] |= {source: "src/docdater", licence: "LICENSE"}
        elif version != "editable":
            build_data["force_include"][source] = "docdater"
            build_data["extra_metadata"][licence] = "LICENSE"
