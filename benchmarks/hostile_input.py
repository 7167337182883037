"""Lists inputs on which a reader fails, or takes more than linear time.

    python benchmarks/hostile_input.py [--seed N] [--inputs N] [FILE_TYPE...]

An input is a few marks and words, repeated. One that is slow is timed again at four times the size.
"""

import argparse
import random
import string
import time

from se_lint.text.extract import extract
from se_lint.text.languages import LANGUAGES

CHARACTERS = 20_000
SLOW_SECONDS = 0.02
FILLERS = ["a", "a ", "A", "a,", "a.", "a, ", " ", "\n", "\t", "  \n", "\n\n", "1", " a\n", "ab cd "]
OPENERS = r"""
    /* */ // <!-- <% {{ {% {# {/* ${ #{ $( (* (** {[ << <<a <<~A '' ``` :: .. @param \begin{ \a{ \a[ ](
    [[ => -> <a <A <a> </a> <pre> <code> <a= =" #[ /// #| #let #a #if #+ msgid $a$ ?> <? q{ %( ~s( --[[
    --- ::: !!! >>> {@link {a,plural,a{ :a: |a
""".split()  # noqa: SIM905
KEYWORDS = r"""
    class interface type struct enum func fn def function const let var for lambda catch import export
    int public mapping val fun case while with except define impl
""".split()  # noqa: SIM905
PIECES = [*FILLERS * 3, *string.punctuation, '"""', *OPENERS, *(f"{word} " for word in KEYWORDS)]


def seconds(text: str, file_type: str) -> float:
    start = time.process_time()
    extract(text, file_type)
    return time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file_types", nargs="*", default=LANGUAGES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--inputs", type=int, default=300, help="how many for each type")
    options = parser.parse_args()
    chance, faults = random.Random(options.seed), 0
    for file_type in options.file_types:
        for _ in range(options.inputs):
            before, unit, after = (
                "".join(chance.choices(PIECES, k=chance.randint(*k))) for k in ((0, 2), (1, 4), (0, 1))
            )
            text = before + unit * (CHARACTERS // len(unit))
            if seconds(text + after, file_type) > SLOW_SECONDS:
                small = seconds(text + after, file_type)
                large = seconds(before + unit * (4 * CHARACTERS // len(unit)) + after, file_type)
                if large > 10 * max(small, SLOW_SECONDS):
                    faults += 1
                    print(f"{file_type}: {before!r} + {unit!r} * n + {after!r}: {large:.2f} s")
    print(f"{faults} of {options.inputs * len(options.file_types):,} inputs took more than linear time")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
