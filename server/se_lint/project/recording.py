"""Rules see a project only by asking its vocabulary, so their findings stand while the answers do."""

from se_lint.spelling.vocabulary import Usage, Vocabulary

# The answers to `usage` and to `near`, by word, as plain values.
Answers = tuple[dict[str, tuple[int, ...]], dict[str, tuple[str, ...]]]


class Recording:
    """A vocabulary that notes what it is asked."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.answers: Answers = ({}, {})

    def usage(self, word: str) -> Usage:
        usage = self._vocabulary.usage(word)
        self.answers[0][word] = tuple(usage)
        return usage

    def near(self, word: str) -> tuple[str, ...]:
        near = self.answers[1][word] = self._vocabulary.near(word)
        return near


def still_hold(answers: Answers, vocabulary: Vocabulary) -> bool:
    usages, nears = answers
    return all(vocabulary.usage(word) == usage for word, usage in usages.items()) and all(
        vocabulary.near(word) == near for word, near in nears.items()
    )
