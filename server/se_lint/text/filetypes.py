"""Which kind of file a path or an editor's language id stands for."""


def file_type_of(path: str, text: str = "") -> str:
    return "text"


def file_type_of_language(language_id: str) -> str | None:
    return None
