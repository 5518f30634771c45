"""Cards that were entered by hand, or before a restart, and then seen on the table, are one play and not two."""

from collections import Counter
from collections.abc import Sequence

from companion_app.camera.plays.ledger import Entry, Ledger
from companion_app.camera.plays.orders import Fate
from companion_app.camera.plays.situation import Situation
from companion_app.game.draft import Draft
from vision.track.tracks import Track


def typed_as(draft: Draft, ledger: Ledger, now: Situation) -> str | None:
    """The newest play, if it was entered by hand with these ranks and has not been seen yet."""
    line = next((line for line in reversed(now.lines) if line.play), None)
    if line is None or line.play is None or line.move.time is not None or ledger.has_had(line.move.id):
        return None
    typed = Counter(card.rank for card in Draft.from_play(line.play).cards)
    return line.move.id if typed == Counter(card.rank for card in draft.cards) else None


def entered_unseen(tracks: Sequence[Track], ledger: Ledger, now: Situation) -> list[Entry]:
    """Entries for those cards that belong to the latest plays, which the camera did not see being laid."""
    entries, left = list[Entry](), list(tracks)
    for line in (line for line in reversed(now.lines) if line.play):
        if line.play is None or ledger.has_had(line.move.id) or (entries and line.move.id not in now.trick):
            break
        draft = Draft.from_play(line.play)
        for at, card in enumerate(draft.cards):
            like = (one for one in left if one.card and one.card.rank == card.rank and card.suit in ("", one.card.suit))
            if track := next(like, None):
                left.remove(track)
                fate = Fate.PLAYED if at < draft.main_count else Fate.FACTOR
                entries.append(Entry(track, fate, line.move.id, track.place))
    return entries
