"""One probability distribution over time for each document."""

from docdater.models.base import Evidence
from docdater.models.dater.model import Dater
from docdater.models.dater.settings import DaterOptions

__all__ = ["Dater", "DaterOptions", "Evidence"]
