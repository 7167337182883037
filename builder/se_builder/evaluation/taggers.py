"""The comparison of Olney, Hill, Thurber and Lemma: one tag set, the taggers, and Tukey's test."""

import shutil
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy import stats

from se_builder.training.name_models import TaggedName, tagger_sections, training_names
from se_builder.training.names import save
from se_lint.names.reader import NameReader
from se_lint.names.tagger import TAGS, Tagger

# The paper's tag, then its tags in the Penn Treebank, CLAWS7, and SWUM and POSSE.
TABLE = {
    "N": ("NN NNP", "NN NN1 NNA NNB NNL1 NPM1 ND1 APPGE", "N NI NM"),
    "NP": ("NNS NNPS", "NN2 NNL2 NNO2 NNT2 NP2 NPD2 NPM2", "NP NPL"),
    "PN": (
        "PRP PRP$ WP$",
        "PN PN1 PNQO PNQS PNQV PPGE PPH1 PPHO1 PPHO2 PPHS1 PPHS2 PPIO1 PPIO2 PPIS1 PPIS2 PPX1 PPX2 PPY",
        "PN PR",
    ),
    "DT": ("DT PDT WDT", "AT AT1 BCL DA DA1 DA2 DAR DAT DB DB2 DD DD1 DD2 DDQ DDQGE DDQV EX", "DT"),
    "ADJ": ("JJ JJR JJS", "JJ JJR JJT JK", "ADJ"),
    "P": ("IN TO", "IF II IO IW", "P"),
    "PP": ("VBD VBN", "VHD VHN VVD VVN", "PP"),
    "V": ("MD VB VBP", "VB0 VD0 VH0 VM VV0", "V VING VB VI"),
    "V3": ("VBG VBZ", "VHG VVG VVZ", "V3"),
    "VM": ("RB RBR RBS WRB", "RL RR", "VM"),
    "VPR": ("RP", "RP", "VPR"),
    "CJ": ("CC", "CC CCB CS CSA CSN CST CSW", "CJ"),
    "D": ("CD", "MC MC1 MC2 MCGE MCMC MD MF", "D"),
    "UN": ("EX FW LS POS SYM UH", "FO FU FW XX ZZ1", "UN ABV"),
}
TAGSETS = {
    name: {tag: unified for unified, columns in TABLE.items() for tag in columns[column].split()}
    for column, name in enumerate(["penn", "claws7", "swum"])
}
# The SCANL sets draw fewer distinctions than the paper's own gold set.
AS_SCANL = {"NP": "NPL", "PN": "DT", "ADJ": "NM", "PP": "V", "V3": "V", "VPR": "P"}


def unify(tag: str, tagset: str) -> str:
    """The paper's tag for one of another set. A tag that the table lacks is UN, unknown."""
    return TAGSETS[tagset].get(tag, "UN")


def as_scanl(tag: str, tagset: str) -> str:
    unified = unify(tag, tagset)
    return AS_SCANL.get(unified, unified)


Tagging = list[list[str]]

FOLDS = 5
RECORDED = {"swum": "SWUM", "posse": "POSSE", "stanford": "Stanford"}
ENGLISH_TAGGER = "Lingua::EN::Tagger"
PERL = f'BEGIN {{ $tagger = {ENGLISH_TAGGER}->new }} print $tagger->get_readable($_), "\\n"'
ENGLISH_COMMAND = ["perl", f"-M{ENGLISH_TAGGER}", "-ne", PERL]
LINGUA_AS_PENN = {"DET": "DT", "PRPS": "PRP$", "WPS": "WP$"}


def our_tags(names: Sequence[TaggedName], reader: NameReader, gold: Path) -> dict[TaggedName, list[str]]:
    """By the shipped model; but a name that it learned from goes to a model trained without that name."""
    learned = reader.model.trie("tagger.names")
    tags = {name: reader.tag(name.words, name.context) for name in names if name.key not in learned}
    for fold in range(FOLDS):
        held = [name for name in names if name not in tags and zlib.crc32(name.key.encode()) % FOLDS == fold]
        if held:
            keys = {name.key for name in held}
            rest = [name for name in training_names(gold) if name.key not in keys]
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                model = save(Path(folder, "fold"), tagger_sections(rest, reader.profiles))
                tagger = Tagger(model, reader.profiles)
                tags |= {name: tagger.tag(name.words, name.context) for name in held}
    return tags


def recorded_tags(rows: Sequence[dict[str, str]]) -> dict[str, Tagging]:
    """Output stored in the gold file: the SCANL columns, and any column headed NAME:TAGSET."""
    taggings = {}
    for column in rows[0]:
        tagger, _, tagset = column.partition(":")
        outputs = [row[column].split() for row in rows]
        if tagset in TAGSETS:
            taggings[tagger] = [[as_scanl(tag, tagset) for tag in tags] for tags in outputs]
        elif column in RECORDED and any(outputs):
            # These columns are in the SCANL set, but for some tags left as the tagger gave them.
            tagset = "penn" if column == "stanford" else "swum"
            taggings[RECORDED[column]] = [
                [tag if tag in TAGS else as_scanl(tag, tagset) for tag in tags] for tags in outputs
            ]
    return taggings


def has_english_tagger() -> bool:
    command = ["perl", f"-M{ENGLISH_TAGGER}", "-e", ""]
    return bool(shutil.which("perl")) and not subprocess.run(command, capture_output=True).returncode


def english_tags(names: Sequence[TaggedName], *, with_subject: bool) -> Tagging:
    """Tags each name as a sentence. `with_subject` puts "I" before the name of a function."""
    subjects = [["I"] * (with_subject and name.context == "function") for name in names]
    lines = [
        " ".join([*subject, *map(str.lower, name.words)])
        for subject, name in zip(subjects, names, strict=True)
    ]
    done = subprocess.run(
        ENGLISH_COMMAND, input="\n".join(lines) + "\n", capture_output=True, encoding="utf-8", check=True
    )
    tagging = []
    for subject, line in zip(subjects, done.stdout.splitlines(), strict=True):
        tags = [token.rpartition("/")[2] for token in line.split()[len(subject) :]]
        tagging.append([as_scanl(LINGUA_AS_PENN.get(tag, tag), "penn") for tag in tags])
    return tagging


Row = list[str]

MOST_MISTAKES = 12
ALPHA = 0.05


class Accuracy(NamedTuple):
    # For each name, the share of its words that are tagged right.
    shares: list[float]

    @property
    def by_word(self) -> float:
        return fmean(self.shares)

    @property
    def by_identifier(self) -> float:
        return fmean(share == 1 for share in self.shares)


def in_table_1(tagging: Tagging) -> Tagging:
    return [[unify(tag, "swum") for tag in tags] for tags in tagging]


def accuracy(gold: Tagging, tagging: Tagging) -> Accuracy:
    """A tagger that saw another number of words gets credit for none of them."""
    return Accuracy(
        [
            fmean(map(str.__eq__, right, given)) if len(right) == len(given) else 0.0
            for right, given in zip(gold, tagging, strict=True)
        ]
    )


def accuracy_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    rows = [["Tagger", "Words", "Identifiers", "Words, Table I tags", "Identifiers, Table I tags"]]
    for tagger, tagging in taggings.items():
        measured = accuracy(gold, tagging), accuracy(in_table_1(gold), in_table_1(tagging))
        rows.append(
            [tagger, *(f"{share:.1%}" for one in measured for share in (one.by_word, one.by_identifier))]
        )
    return rows


def mistake_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    mistakes = [
        Counter(
            f"{given} → {right}"
            for right_tags, given_tags in zip(in_table_1(gold), in_table_1(tagging), strict=True)
            if len(right_tags) == len(given_tags)
            for right, given in zip(right_tags, given_tags, strict=True)
            if right != given
        )
        for tagging in taggings.values()
    ]
    commonest = sum(mistakes, Counter[str]()).most_common(MOST_MISTAKES)
    return [
        ["Given → expected", *taggings],
        *([mistake, *(str(counts[mistake]) for counts in mistakes)] for mistake, _ in commonest),
        ["All mistakes", *(str(counts.total()) for counts in mistakes)],
    ]


def tukey_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    """Tukey's range test on accuracy by word, in Table I's tags."""
    samples: Sequence[list[float]] = [
        accuracy(in_table_1(gold), in_table_1(tagging)).shares for tagging in taggings.values()
    ]
    result, taggers = stats.tukey_hsd(*samples), list(taggings)
    rows = [["Pair", "Difference, points", "p", f"Significant at {ALPHA}"]]
    for one, other in combinations(range(len(taggers)), 2):
        difference, p = 100 * result.statistic[one, other], result.pvalue[one, other]
        chance = "< 0.001" if p < 0.001 else f"{p:.3f}"
        rows.append(
            [f"{taggers[one]} - {taggers[other]}", f"{difference:+.1f}", chance, "yes" if p < ALPHA else "no"]
        )
    return rows
