"""The writer's own prose in a mail or a commit message."""

import re

# A signature, a quoted or forwarded mail without ">" marks, a list's footer, or a patch.
END_OF_MESSAGE = re.compile(
    r"""^(?:--[ ]?$ | _{20} | diff[ ]--git[ ] | From:[ ].*\n(?:Sent|Date|To):
          | -{2,80}[ ]?(?:Original[ ]Message|Forwarded[ ]message|next[ ]part|BEGIN[ ]PGP[ ]SIGNATURE))""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
NOT_PROSE = re.compile(
    r"""^(?:```[^`]*+```.*                                       # fenced code
          | [ ]*+[>|].*                                          # a quoted line
          | (?:[ ]{4}|\t).*                                      # indented code
          | (?:On[ ].{0,200}\n)?.{0,200}\b(?:wrote|writes|schrieb):[ ]*$
          | (?:[A-Z][\w-]*-(?:[Bb]y|[Tt]o|Id|[Oo]n)|C[Cc]|Reviewers?|Authors?):[ ].*  # git's trailers
        )""",
    re.MULTILINE | re.VERBOSE,
)
WRAPPED = re.compile(r"(?<=[^\n])\n(?![ ]*(?:\n|[-*+] |\d+[.)] ))")


def mail_text(mail: str) -> str:
    own = END_OF_MESSAGE.split(mail.replace("\r\n", "\n"), maxsplit=1)[0]
    return WRAPPED.sub(" ", NOT_PROSE.sub("", own))
