"""What has been typed into a form and not yet sent, so that it outlives the page and the app."""

import json
import sqlite3
from typing import Any

from pydantic import Field

from docdater.options import Settings
from docdater.review.project import Project


class Draft(Settings):
    name: str = Field(max_length=1000)
    value: Any = None
    """``None`` throws it away."""


def keep_draft(project: Project, draft: Draft) -> None:
    with project.writing() as database:
        if draft.value is None:
            database.execute("DELETE FROM draft WHERE name = ?", [draft.name])
        else:
            database.execute(
                "REPLACE INTO draft VALUES (?, ?)", [draft.name, json.dumps(draft.value)]
            )


def all_drafts(database: sqlite3.Connection) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in database.execute("SELECT * FROM draft")}
