"""The shipped model: data only, in the thesaurus's container format."""

import os
from functools import cache

from se_lint.thesaurus.container import Container

MODEL_PATH = os.path.join(os.path.dirname(__file__), "names.model")


@cache
def shipped_model() -> Container:
    return Container(MODEL_PATH)
