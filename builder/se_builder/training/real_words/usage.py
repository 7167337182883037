"""Makes the sections of the model from text: its words, confusions, network and suspect pairs."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_matrix, csr_matrix

from se_builder.training.real_words.confusions import Rates, confusion_rates
from se_builder.training.real_words.forms import right_forms
from se_builder.training.real_words.network import train_network
from se_builder.training.real_words.text import Numbers, TokenStream, vocabulary
from se_lint.spelling.real_words.findings import DOUBLED_FUNCTION_WORDS
from se_lint.spelling.real_words.model import ANY_WORD, LOG_STEP, OFFSETS, Repair, word_sections
from se_lint.spelling.real_words.scan import PAUSE_MARKS, scan_tokens
from se_lint.spelling.real_words.windows import token_classes
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon

# The network has rows for this many words, by their distance from the gap. The others share their class's.
ROWS = {0: 8000, 1: 7000, 2: 3000, 3: 1200}
MOST_PAIRS = 150_000
# A pair is worth a look if at least this share of its uses, in prose or code, is expected to be wrong.
LEAST_WRONG_SHARE = 0.04
# The same for a word, whatever its neighbours.
LEAST_WRONG_SHARE_ALONE = 0.2
# A common word is sought split in two if it is this many times commoner whole.
SPLIT_WORDS, LEAST_RATIO_FOR_JOINING = 4000, 100
# Words that are doubled more often than this are doubled on purpose.
MOST_DOUBLED_SHARE = 1.5e-3


def _sparse(name: str, table: csr_matrix, value_type: str) -> dict[str, bytes]:
    return {
        f"{name}.starts": table.indptr.astype("<u4").tobytes(),
        f"{name}.words": table.indices.astype("<u2").tobytes(),
        f"{name}.values": table.data.astype(value_type).tobytes(),
    }


def _log_steps(logs: ArrayLike) -> NDArray[np.int16]:
    return np.array(np.round(np.asarray(logs) / LOG_STEP), "<i2")


class WordUsageCounts:
    def __init__(
        self, stream: TokenStream, corrected: Counter[tuple[str, str]], thesaurus: Thesaurus
    ) -> None:
        self._stream, self._lexicon = stream, thesaurus.view(Lexicon)
        self.uses = stream.uses()
        classes, common = vocabulary(self.uses, ROWS[0])
        self.rates: Rates = confusion_rates(common, self.uses, corrected, thesaurus)
        self._forms = dict(sorted(right_forms(thesaurus)))
        rare = sorted({*(typed for _, typed in self.rates), *self._forms}.difference(common))
        self.words = list(dict.fromkeys([*classes, *common, PAUSE, *rare, ANY_WORD]))
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._links = np.array([[self._numbers[word] for word in pair] for pair in self.rates], np.int32)
        self._rates = np.array(list(self.rates.values()), np.float32)
        self._classes, self._common = len(classes), len(common)
        self._text = self._renumbered(stream.tokens, len(self.words))[stream.numbers]

    def _renumbered(self, tokens: list[str], rows: int) -> Numbers:
        numbers = np.array([self._numbers.get(token.lower(), rows) for token in tokens], np.int32)
        for at in np.flatnonzero(numbers >= rows):
            numbers[at] = next(self._numbers[it] for it in token_classes(tokens[at]) if it in self._numbers)
        return numbers

    def network(self, examples: int) -> tuple[dict[str, bytes], float]:
        """Its sections, and the size of one step of its whole-number output."""
        rows = {distance: self._classes + min(size, self._common) for distance, size in ROWS.items()}
        tokens, numbers = self._stream
        seen = {it: self._renumbered(tokens, rows[it])[numbers] for it in set(map(abs, OFFSETS))}
        strengths = self._rates * np.bincount(self._text)[self._links[:, 0]].astype(np.float32)
        inputs, outputs, biases = train_network(
            self._text,
            [seen[abs(offset)] for offset in OFFSETS],
            self._renumbered(self.words, rows[0]),
            self._links,
            strengths,
            examples,
        )
        steps = [float(np.quantile(np.abs(it), 0.99995)) / 127 for it in (np.vstack(inputs), outputs)]

        def rounded(table: NDArray[np.float32], step: float) -> bytes:
            return np.clip(np.round(table / step), -127, 127).astype(np.int8).tobytes()

        return {
            **{
                f"network.inputs{at:+}": rounded(it, steps[0]) for at, it in zip(OFFSETS, inputs, strict=True)
            },
            "network.outputs": rounded(outputs, steps[1]),
            "network.biases": _log_steps(biases).tobytes(),
        }, steps[0] * steps[1]

    def _pair_counts(self, text: Numbers) -> csr_matrix:
        size = len(self.words)
        keys = text[:-1].astype(np.uint32) * np.uint32(size) + text[1:].astype(np.uint32)
        keys, counts = np.unique(keys, return_counts=True)
        return csr_matrix((counts.astype(np.float32), np.divmod(keys, size)), (size, size))

    def _scanned(self, raw_texts: Iterable[str]) -> Numbers:
        """What the scan meets, with 0 for any unknown token."""
        numbers = self._numbers
        tokens = (scan_tokens(text) for text in raw_texts)
        return np.concatenate(
            [np.array([numbers.get(it.lower(), 0) for it in part], np.int32) for part in tokens]
        )

    def _split_words(self, pairs: csr_matrix) -> Iterator[tuple[int, int]]:
        def is_plain(word: str) -> bool:
            return word in self._numbers and 0 < self._lexicon.entry(word).dictionary <= 35

        for word in filter(is_plain, self.words[self._classes : self._classes + SPLIT_WORDS]):
            for halves in ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1)):
                if all(map(is_plain, halves)):
                    pair = self._numbers[halves[0]], self._numbers[halves[1]]
                    if self.uses[word] >= LEAST_RATIO_FOR_JOINING * (pairs[pair] + 3):
                        yield pair

    def suspect_pairs(self, raw_texts: Iterable[str]) -> csr_matrix:
        """The pairs with the most errors to expect, but for those that would take too long to clear."""
        size, numbers = len(self.words), self._numbers
        is_word = np.array([word.replace("'", "").isalpha() for word in self.words])
        paused = np.arange(size, dtype=np.int32)
        paused[[numbers[mark] for mark in PAUSE_MARKS if mark in numbers]] = numbers[PAUSE]
        pairs = self._pair_counts(paused[self._text])
        met = self._pair_counts(self._scanned(raw_texts))
        # A pair that the text lacks is rare, but not impossible.
        met, unseen = (pairs + met) / 2, 0.3
        typing = csr_matrix((self._rates, tuple(self._links.T)), (size, size))
        alone = np.asarray(typing.T @ pairs.sum(1)).ravel() / (np.asarray(met.sum(1)).ravel() + 10)
        is_alone = alone >= LEAST_WRONG_SHARE_ALONE
        is_alone[[numbers[word] for word in self._forms]] = True
        can_follow = is_word | (np.arange(size) == numbers[PAUSE])
        right = pairs.multiply(pairs > 1).multiply(is_word[:, None]).multiply(can_follow).tocsr()
        found = []
        for repair, wrong in ((Repair.FIRST, typing.T @ right), (Repair.SECOND, right @ typing)):
            wrong = wrong.tocoo()
            firsts, seconds, errors = (it[wrong.data > 1e-4] for it in (wrong.row, wrong.col, wrong.data))
            share = errors / (np.asarray(met[firsts, seconds]).ravel() + unseen)
            is_kept = (share >= LEAST_WRONG_SHARE) & ~is_alone[firsts if repair is Repair.FIRST else seconds]
            worth = errors * np.minimum(1, share / 0.1) ** 0.5
            found.append(np.array([firsts, seconds, np.full(len(worth), repair), worth]).T[is_kept])
        table = np.vstack(found)
        entries = table[np.argsort(-table[:, 3], kind="stable")[:MOST_PAIRS], :3].astype(int).tolist()
        entries += [(word, numbers[ANY_WORD], Repair.FIRST) for word in np.flatnonzero(is_alone)]
        entries += [(*pair, Repair.JOIN) for pair in self._split_words(pairs)]
        is_single = met.diagonal() <= MOST_DOUBLED_SHARE * np.asarray(pairs.sum(1)).ravel()
        entries += [
            (number, number, Repair.DOUBLED)
            for number in np.flatnonzero(is_single & is_word)
            if number < self._classes + self._common and self._lexicon.is_english(self.words[number])
        ]
        entries += [
            (numbers[word], numbers[word], Repair.DOUBLED)
            for word in DOUBLED_FUNCTION_WORDS
            if word in numbers
        ]
        firsts, seconds, repairs = np.unique(entries, axis=0).T
        return coo_matrix((repairs, (firsts, seconds)), (size, size)).tocsr()

    def sections(self, raw_texts: Iterable[str]) -> Mapping[str, bytes]:
        size = len(self.words)
        by_typed = csr_matrix((_log_steps(np.log(self._rates)), tuple(self._links.T[::-1])), (size, size))
        return {
            "right-forms": json.dumps(self._forms).encode(),
            **word_sections(self.words),
            **_sparse("confusions", by_typed, "<i2"),
            **_sparse("pairs", self.suspect_pairs(raw_texts), "u1"),
        }
