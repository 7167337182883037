"""`se-build train-speller`: fits the speller's models to the default thesaurus."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from se_builder.speller.examples import Examples
from se_builder.speller.gathering import edited_package, fixed_typos
from se_builder.speller.training import label_frequent_words, relabel, train_real_word_model, train_word_model
from se_lint.errors import SeLintError
from se_lint.thesaurus.stack import Thesaurus


def gather_examples(typos: Path, edited: Path, right_words: Path, thesaurus: Thesaurus) -> Examples:
    examples = fixed_typos(typos, thesaurus)
    for package in tqdm(sorted(edited.iterdir()), "reading packages", disable=None):
        words, windows = edited_package(package, thesaurus)
        examples.words.extend(words)
        examples.windows.extend(windows)
    reviewed = set(right_words.read_text(encoding="utf-8").split())
    words = relabel(examples.words, reviewed, thesaurus)
    return examples._replace(words=[*words, *label_frequent_words(words, reviewed, thesaurus)])


def train(examples: Examples, thesaurus: Thesaurus, out: Path) -> None:
    models = {
        "words": train_word_model(examples.words, thesaurus),
        "real-words": train_real_word_model(examples.windows, thesaurus),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, model in models.items():
        (out / f"{name}.json").write_text(json.dumps(model, separators=(",", ":")) + "\n")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="se-build train-speller", description="Train the speller's models.")
    parser.add_argument("--typos", type=Path, required=True, help="JSON Lines of typos that people fixed")
    parser.add_argument(
        "--edited",
        type=Path,
        required=True,
        help="a folder of packages that the thesaurus was not built from",
    )
    parser.add_argument("--right-words", type=Path, required=True, help="words that only look like typos")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write the models in")
    args = parser.parse_args(argv)
    if not (args.typos.is_file() and args.right_words.is_file() and args.edited.is_dir()):
        raise SeLintError("--typos and --right-words must name files, and --edited a folder")
    thesaurus = Thesaurus()
    train(gather_examples(args.typos, args.edited, args.right_words, thesaurus), thesaurus, args.out)
    return 0
