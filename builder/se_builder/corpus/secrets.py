"""Evidence against a word: it looks like a key or an address, or a sentence gives it as a value.

What this misses still has to prove itself a term, in `privacy`.
"""

import re
from collections.abc import Iterator
from enum import Enum


class SecretRole(Enum):
    PASSWORD = "password"
    # Parsers and language models have tokens and keys too, so this is weaker evidence.
    KEY = "key"
    USER = "user"
    HOST = "host"


PASSWORD = r"(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd?|pin|secret|cred(?:ential)?)s?(?![a-z]))"
PASSWORD_TALK = re.compile(PASSWORD, re.IGNORECASE)
# Whatever stands in a sentence with one of these may be a credential.
CREDENTIAL_TALK = re.compile(
    rf"""{PASSWORD} | (?<![a-z])(?:(?:api|access|auth|licen[cs]e|ssh|secret)[ _-]?(?:key|token|code)
      | (?:key|token|code|pass|user|account|host)(?:[ ]?[:=]|[ ](?:is|was)\b) | (?:user|host)[ ]?name
      | (?:log|sign)(?:ged|ed|s)?[ -]?(?:in|on|into)\b | ssh | unlock | authenticat)""",
    re.VERBOSE | re.IGNORECASE,
)
VALUE = r"""["'`“*]*+(?P<value>\w[^\s"'`”*,;)<]*(?<![.!?:]))"""
# What is said of a password, from its value to the end of the sentence.
STATED_PASSWORD = re.compile(
    rf"""{PASSWORD}["'`]?(?:[ ][\w'-]++){{0,5}}?(?:[ ]?[:=]\s?|[ ](?:is|was|to)[:]?[ ])
    (?:(?:now|still|just|always|currently|simply)[ ])?{VALUE}(?:[^\t\n.!?]|[.!?](?=\S))*+""",
    re.VERBOSE | re.IGNORECASE,
)
VALUES = [
    (role, re.compile(pattern, re.VERBOSE | re.IGNORECASE))
    for role, pattern in [
        (SecretRole.PASSWORD, STATED_PASSWORD.pattern),
        (
            SecretRole.PASSWORD,
            rf"(?:_pass|_key|_token|\bpass|\bbearer[ ]|--pass\w*[ ])(?:(?<=[ ])|[=:][ ]?){VALUE}",
        ),
        (
            SecretRole.PASSWORD,
            rf"""(?<!\S){VALUE}["'`”*]*[ ](?:is|was|as)[ ](?:\w++[ ]){{1,3}}{PASSWORD}
            (?![ -](?!for|to|of|on|now|and)\w)""",
        ),
        (SecretRole.USER, r"(?:(?<![\w/])[@~]|[/\\](?:home|users)[/\\])(?P<value>\w[\w-]*+)(?![(]|[.]\w)"),
        (
            SecretRole.USER,
            rf"\b(?:user(?:[ ]?name)?|login|account|(?:logged|signed|log)[ ]in[ ]as)(?:[ ]is|:)?[ ]{VALUE}",
        ),
        (SecretRole.HOST, rf"\b(?:ssh(?:[ ](?:in)?to)?|(?:host(?:[ ]?name)?|machine)(?:[ ]is|:)?)[ ]{VALUE}"),
        (
            SecretRole.KEY,
            rf"\b(?:token|key)(?:[ ]for(?:[ ][\w-]++){{1,3}}?)?[ ](?:is|was)[ ](?:now[ ])?{VALUE}",
        ),
        (
            SecretRole.HOST,
            r"(?<![\w.-])(?P<value>(?:[\w-]++\.)+)(?:com|org|net|io|internal|local|lan|corp|svc)\b",
        ),
    ]
]

LOCATORS = re.compile(
    r"""
    -----BEGIN[ A-Z]*-----[^\n]*?(?:-----END[ A-Z]*-----|$)
  | (?<![\w.+-])[\w.+-]++(?i:[ ]at[ ]|[ ]?[(\[]at[)\]][ ]?)[\w-]++(?:DOT[\w-]++)*?
      DOT(?:com|org|net|edu|gov|io|[a-z]{2})\b(?<!\.js)(?<!\.py)(?<!\.ts)(?<!\.rs)(?<!\.md)
  | (?<!\S)(?:--[a-z-]{0,20}(?:pass(?:word|wd|phrase)?|token|secret|key)[ ]  # in a command
      |(?:-u|--user)[ ][\w.-]++:|-p(?=\w*?[A-Z\d])|(?:mysql|mariadb|sshpass)[^\n`]{0,80}?[ ]-p[ ]?)[^\s`]++
  | (?<![^\s`"'])(?=\S{0,30}[A-Z])(?=\S{0,30}\d)[A-Za-z\d]{4,}+[!$%^&*]++[A-Za-z\d]\S*+  # Pa55word!23
  | (?<![\w`])@[\w.-]++                                           # a mention
  | (?:/home/|/Users/|\\Users\\)[^\s/\\`]++
  | (?<![\w:])(?>[0-9A-Fa-f]{0,4}[:-]){5,}+[0-9A-Fa-f]*+          # a MAC or a long IPv6 address
  | (?<![\w:])[0-9A-Fa-f]{4}(?>:[0-9A-Fa-f]{1,4})*+::[0-9A-Fa-f:]*+(?!\w)
  | (?<![\w+])\+?\d(?>[ ()-]{0,2}\d){6,}+                         # a telephone, card or account number
  | (?<![\w.-])(?:[\w-]++\.)+                                     # a host, but not asp.net or socket.io
      (?i:com|org|edu|gov|mil|internal|intranet|intra|corp|lan|local|localdomain)\b(?!\.\w)
  | (?<![\w.-])(?:[\w-]++\.){2,}
      (?:net|io|dev|app|cloud|ai|co|info|biz|me|us|uk|de|fr|eu|ca|au|cn|jp|ru|nl|ch)\b(?!\.\w)
    """.replace("DOT", r"(?i:\.|[ ]dot[ ]|[ ]?[(\[]dot[)\]][ ]?)"),
    re.VERBOSE | re.MULTILINE,
)
CREDENTIAL = re.compile(
    r"""
    (?: (?P<password> pass(?:word|wd|phrase) | pwd | secret | (?<![a-z])(?:pass|pw)(?=[:=]) )
      | token | credentials? | (?P<bearer>bearer)
      | (?:api|access|private|secret|auth|license|licence)[ _-]?key | \bkey(?==\w*\d) )
    [\w-]{0,20}+ ["'`]?
    (?: [ ]?(?P<sign>=>?|:=?)[ ]? | [ ](?:(?P<verb>is|was|to)[:]?[ ])? )
    (?P<quote>["'`])? (?=(?P<value>[^\s"'`]{1,200}+))
    """,
    re.VERBOSE | re.IGNORECASE,
)
RUN = re.compile(r"(?<![\w+/=.-])[\w+/=.-]{7,}+")
ISSUED_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:gh[opsur]_|github_pat_|glpat-|xox[a-z]-|xapp-|[sprw]k[-_](?:live|test|proj|ant)[-_]"
    r"|AKIA|ASIA|AIza|eyJ|ya29\.|whsec_|dop_v1_|shpat_|SG\.)[\w.-]{8}|(?:npm|hf|sk|pypi)[-_][A-Za-z0-9]{24}"
)
HEX = re.compile(r"(?:0x)?(?=.*\d)(?:[0-9a-f]{8,}|[0-9A-F]{8,})")
KIND_CHANGE = re.compile(r"(?<=[a-z])[A-Z]|(?<=\d)\D|(?<=\D)\d")
# Two of the rarest letters, or six consonants in a row.
UNPRONOUNCEABLE = re.compile(r"[qz].*[jqxz]|[jx].*[qz]|[b-df-hj-np-tv-xz]{6}")
PIECE = re.compile(r"[A-Za-z0-9]{8,}")
# Unlike "required" in "password: required".
NO_ORDINARY_WORD = re.compile(r"[A-Za-z].*\d|\d.*[A-Za-z]|[a-z][A-Z]|\w[-_!$%^&*#@]\w")


def looks_random(piece: str) -> bool:
    """In random text a digit or a capital starts every second or third character. In a name, every sixth."""
    changes = len(KIND_CHANGE.findall(piece))
    vowels = sum(map(piece.lower().count, "aeiouy"))
    return (
        bool(HEX.fullmatch(piece))
        or changes >= max(4, len(piece) / 4)
        or (len(piece) >= 16 and (vowels < len(piece) / 4 or bool(UNPRONOUNCEABLE.search(piece.lower()))))
        or (len(piece) >= 20 and any(map(str.isdigit, piece)))
        or (len(piece) >= 20 and 0.3 < sum(map(str.isupper, piece)) / len(piece) < 1)
        or (len(piece) >= 24 and changes == 0)
        or len(piece) >= 40
    )


def is_key(run: str) -> bool:
    is_mixed = all(any(map(kind, run)) for kind in (str.isupper, str.islower, str.isdigit))
    # Base64's own "-", "_", "+" and "/" may cut a key into pieces too short to judge.
    changes = len(KIND_CHANGE.findall(run))
    is_base64 = is_mixed and (len(run) >= 32 or (len(run) >= 16 and changes >= len(run) / 4 + run.count(".")))
    return is_base64 or bool(ISSUED_KEY.search(run)) or any(map(looks_random, PIECE.findall(run)))


def values_in(text: str) -> Iterator[tuple[SecretRole, str, str]]:
    """What the text gives as a password, a user or a host, and the words that make it one."""
    for role, pattern in VALUES:
        for match in pattern.finditer(text):
            yield role, match["value"], text[match.start() : match.end("value")]


def remove_secrets(text: str) -> str:
    """The text with a tab for each secret."""
    # A passphrase may be any number of everyday words.
    text = STATED_PASSWORD.sub(lambda it: it.string[it.start() : it.start("value")] + "\t", text)
    kept, position = [], 0
    for match in CREDENTIAL.finditer(text):
        value = match["value"]
        is_assigned = match["sign"] or match["quote"]
        is_odd = NO_ORDINARY_WORD.search(value) and (is_assigned or any(map(str.isdigit, value)))
        is_named = match["bearer"] or (match["password"] and match["quote"])
        if match.start() >= position and (match["sign"] or is_odd or is_named):
            kept.append(text[position : match.start("value")])
            position = match.end("value")
    text = "\t".join([*kept, text[position:]])
    # Keys go first: one with a long number in it would otherwise be left in pieces.
    keys = {run for run in set(RUN.findall(text)) if is_key(run)}
    return LOCATORS.sub("\t", RUN.sub(lambda run: "\t" if run[0] in keys else run[0], text))
