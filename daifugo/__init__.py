"""The rules of Prime Daifugō and classic Daifugō: pure, immutable and typed.

The public names are those listed here and in `daifugo.prime` and `daifugo.classic`.
docs/library.md shows them at work.
"""

from daifugo import classic, prime
from daifugo.cards import DECK, JOKER, Card
from daifugo.errors import InputError, NotationError, RecordError
from daifugo.records.files import read_record, write_record
from daifugo.records.publishing import publish_record
from daifugo.records.record import Record
from daifugo.records.replaying import Fault, Replay, Step, replay
from daifugo.rulings import Effect, Question, Reason, Ruling, Topic, Verdict
from daifugo.seats import Pass, Recount, Resign

__all__ = [
    "DECK",
    "JOKER",
    "Card",
    "Effect",
    "Fault",
    "InputError",
    "NotationError",
    "Pass",
    "Question",
    "Reason",
    "Record",
    "RecordError",
    "Recount",
    "Replay",
    "Resign",
    "Ruling",
    "Step",
    "Topic",
    "Verdict",
    "classic",
    "prime",
    "publish_record",
    "read_record",
    "replay",
    "write_record",
]
