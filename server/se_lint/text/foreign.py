"""Tells passages in other languages from English, by their commonest function words."""

from collections.abc import Collection, Iterable

# Only words that English prose about software rarely has.
_FOREIGN = {
    "French": "le les une des du et est sont dans pour avec sur qui que cette cet ces vous nous pas aux "
    "votre au ne peut sera mais tous",
    "German": "der das und ist nicht ein eine einen einer einem zu von dem den werden wird auf sie oder wenn "
    "auch sich kann sind wie mit im bei aus nach zum zur dieses diese dieser",
    "Spanish": "el los las una del por para con como pero este esta puede su sus en la de se lo un al cuando",
    "Portuguese": "uma um dos em ao pelo pela seu sua ou mais isso voce nao com da na pode e o",
    "Italian": "il di che della delle dei sono gli questo questa nel alla anche essere",
    "Dutch": "het een niet voor zijn wordt naar deze ook bij worden dit te aan hoe",
    "Nordic": "och att det som inte ikke og til med av eller har kan ja ei ovat",
    "Slavic": "nie jest sie czy jak przez oraz dla je jsou nebo kao ili za",
    "Turkish": "bir bu ile olarak veya daha gibi icin",
    "Indonesian": "yang dan untuk dengan ini dari tidak akan pada anda",
    "Romanian": "pentru sau cu din sunt",
    "Latin": "lorem ipsum dolor amet ut quis vel nec enim",
}
FOREIGN_WORDS = frozenset(word for words in _FOREIGN.values() for word in words.split())
_ENGLISH = (
    "the of and to is that it with this be are not by from or you if can when which have has was but "
    "at we should will would there their they its been into than then these what how your each only"
)
ENGLISH_WORDS = frozenset(_ENGLISH.split())


def is_foreign_text(distinct_words: Collection[str]) -> bool:
    """Whether much of a whole file is in another language, so that even its headings may be."""
    foreign = FOREIGN_WORDS.intersection(distinct_words)
    # A long English file has many of the shortest ones, as codes and variables.
    if sum(len(word) > 2 for word in foreign) >= 8:
        return True
    return len(foreign) >= 3 and len(foreign) > len(ENGLISH_WORDS.intersection(distinct_words))


def is_foreign_passage(words: Iterable[str], in_foreign_text: bool) -> bool:
    distinct = set(words)
    english = len(ENGLISH_WORDS.intersection(word.lower() for word in distinct))
    foreign = len(FOREIGN_WORDS & distinct) + sum(not word.isascii() and word.islower() for word in distinct)
    if in_foreign_text:
        return english <= foreign + 1
    # One stray word is not enough: "en" or "de" may be a code, and "café" a loan.
    foreign += sum(word.istitle() and word.lower() in FOREIGN_WORDS for word in distinct)
    return foreign >= 2 and foreign > english
