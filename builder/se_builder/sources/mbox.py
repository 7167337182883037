"""Mail in mbox files. The standard library's reader needs to seek, so it cannot take a compressed one."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from email.errors import MessageError
from functools import partial

from se_builder.sources.record import LONGEST_RECORD, BadRecord, BadSource, Record
from se_builder.sources.streams import Stream

# Some archives leave a "From " in a body unescaped, so the time must be there too.
SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S.{0,200} \d\d:\d\d")
REPLY = re.compile(r"(?:re|fwd?|aw)\s*:", re.IGNORECASE)
LIST_NAMES = re.compile(r"^(?:\s*\[[^\]]*\])*\s*")


def record_of(data: bytes, place: str) -> Record | BadRecord:
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        body = message.get_body(("plain", "html"))
        if body is None:
            return BadRecord(place, "no text part")
        payload = body.get_payload(decode=True)
        text = (
            payload.decode(body.get_content_charset("utf-8"), "replace") if isinstance(payload, bytes) else ""
        )
        subject = LIST_NAMES.sub("", str(message.get("Subject", "")))
    except (LookupError, ValueError, MessageError, RecursionError) as error:
        return BadRecord(place, f"unreadable message: {error}")
    # A reply repeats its thread's subject, which would count as one more document.
    title = "" if REPLY.match(subject) or "In-Reply-To" in message else subject
    return Record(text, "html" if body.get_content_subtype() == "html" else "mail", title)


def read_mbox(stream: Stream) -> Iterator[Record | BadRecord]:
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadSource("an mbox cannot be UTF-16, as each message names its own encoding")
    message, start = bytearray(), 1
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_RECORD), b""), 1):
        if SEPARATOR.match(line):
            if message:
                yield record_of(bytes(message), f"line {start}")
            message, start = bytearray(), number
        elif len(message) < LONGEST_RECORD:  # What lies beyond is an attachment.
            message += line.removeprefix(b">") if line.startswith(b">From ") else line
    if message:
        yield record_of(bytes(message), f"line {start}")
