"""What a user sets in the editor. Everything that changes findings is in the project's config instead."""

from typing import Any, NamedTuple

from lsprotocol import types

from se_lint.errors import SeLintError

SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


class Preferences(NamedTuple):
    hover: bool = True
    completion: bool = True
    max_severity: str = "error"
    # Milliseconds from the last letter typed to the check, so that half a word is not underlined.
    delay: int = 200
    push_diagnostics: bool = False

    def updated(self, values: Any) -> "Preferences":
        """With the values that a client sent, whose keys are in camel case. Other keys are passed over."""
        if not isinstance(values, dict):
            return self
        changes: dict[str, Any] = {}
        for field, current in self._asdict().items():
            first, *rest = field.split("_")
            key = first + "".join(map(str.capitalize, rest))
            changes[field] = value = values.get(key, current)
            if type(value) is not type(current) or (isinstance(value, str) and value not in SEVERITIES):
                raise SeLintError(f"the editor's setting {key} cannot be {value!r}")
        return Preferences(**changes)
