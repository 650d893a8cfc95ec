"""``cached_property`` as it is from Python 3.12 on.

In 3.11 all instances of a class share one lock. A page of the app would wait for it while the
background works out the same property for a whole batch.
"""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __init__(self, function: Callable[[Any], Any]) -> None:
            super().__init__(function)
            self.lock = nullcontext()
