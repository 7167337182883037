"""Writes a correction the way that its place asks for."""

from se_lint.spelling.surroundings import Place, Shape, Surroundings
from se_lint.text.noise import Standing
from se_lint.thesaurus.written import WrittenForms


def in_shape(word: str, shape: Shape) -> str:
    return word.upper() if shape is Shape.UPPER else word.capitalize() if shape is Shape.CAPITALIZED else word


def written_correction(correction: str, typed: str, around: Surroundings, forms: WrittenForms) -> str:
    """A term gets its own case in prose; all else keeps the case that was typed."""
    written = in_shape(correction, around.shape)
    if around.place is Place.MENTION or around.place is Place.DEFINITION:
        return written
    # A lower-case word in `docker-copose` or `conifg/routes` is most likely part of a name.
    if around.shape is not Shape.UPPER and (
        around.shape is not Shape.LOWER or around.standing is Standing.FREE
    ):
        form = forms.written_form(correction)
        written = form if form != correction else written
    if typed.lower().replace("’", "'").endswith("'s"):
        written += typed[-2:]
    return written.replace("'", "’") if "’" in typed else written
