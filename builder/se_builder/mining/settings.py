"""Settings of steps 5 and 6."""

from dataclasses import dataclass

from se_builder.options import setting


@dataclass(frozen=True)
class MiningSettings:
    method: str = setting(
        "typed", "how forms are found: our typed forms, or the paper's rules", choices=("typed", "paper")
    )
    paper_neighbours: int = setting(20, "paper: related terms searched for forms of each term", least=1)
    paper_max_distance: int = setting(4, "paper: the most edits between synonyms")
    paper_min_similarity: float = setting(1 / 3, "paper: equation 6 must exceed this for synonyms")
