"""The chat of an invented team, large enough for the real pipeline to learn from."""

import json
import random

TOPICS = [
    (
        ["Zorblax", "Zorblax", "the shard router", "the ingest queue"],
        ["drops stale batches", "retries each upload", "stores every payload", "throttles large tenants"],
        ["during a failover", "after the nightly backup", "when the disk fills", "on the staging cluster"],
    ),
    (
        ["Quillmark", "the template engine", "the preview pane"],
        ["renders wide tables", "escapes each heading", "loads custom fonts", "caches every thumbnail"],
        ["in dark mode", "for printed invoices", "on a narrow screen", "before the page loads"],
    ),
    (
        ["the tenant billing ledger", "the TBL", "the tenant billing ledger (TBL)"],
        ["rounds small refunds", "records each charge", "exports monthly totals", "rejects late credits"],
        ["at the quarter's end", "in another currency", "under an audit", "once taxes change"],
    ),
]
OPENINGS = ["I think", "We saw that", "It seems", "Remember that", "Apparently", "So"]


def team_messages(count=400, seed=0):
    choose = random.Random(seed).choice
    messages = []
    for _ in range(count):
        topic = choose(TOPICS)
        messages.append(" ".join(f"{choose(OPENINGS)} {' '.join(map(choose, topic))}." for _ in range(2)))
    return messages


def write_json_lines(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return path
