"""Whether the field has been cleared away."""

from collections.abc import Sequence

from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.handfuls import lies_on, side_of
from companion_app.camera.plays.ledger import Ledger
from companion_app.camera.plays.orders import Fate
from companion_app.camera.plays.seats import Whose, whose_arm
from companion_app.camera.plays.situation import Situation
from companion_app.game.draft import Draft
from vision.track.tracks import State, Track


def top_of_field(ledger: Ledger, now: Situation) -> str | None:
    """The newest play of the trick whose cards the camera has seen."""
    return next((play for play in reversed(now.trick) if ledger.has_had(play)), None)


def has_gone(ledger: Ledger, now: Situation, patient: bool) -> bool:
    """If not `patient`, missing cards are not waited for, since play has gone on."""
    top = top_of_field(ledger, now)
    if top is None:
        return False
    left = [one for one in ledger.of(now.trick) if patient or one.track.state != State.MISSING]
    # A card that is thought to be covered may have gone with the one that covered it.
    return not any(one.play == top or one.track.state != State.COVERED for one in left)


def was_pushed_aside(ledger: Ledger, now: Situation, new: Sequence[Track], draft: Draft, owner: float | None) -> bool:
    """A field that has moved was either slid to a better place or swept. Where the `new` cards go says which."""
    field = ledger.of([top_of_field(ledger, now) or ""])
    moved = [one for one in field if one.travelled > t.PUSHED]
    stayed = [one for one in ledger.of(now.trick) if one.travelled < t.UNMOVED and one.track.state == State.LYING]
    if not moved or lies_on(new, [one.track for one in moved]) or any(one not in field for one in stayed):
        return False
    to_home = min(track.place.apart(one.home) for track in new for one in moved)
    to_field = min(track.place.apart(one.track.place) for track in new for one in moved)
    side = side_of(new)
    follows = whose_arm(now.setup, owner, side) == Whose.OTHER and now.fits(draft, side)
    return to_home < to_field and not follows


def is_back(ledger: Ledger, top: str) -> bool:
    """Whether a field that was taken for swept lies where it did, so that something had only been in the way."""
    places = [one.track.place for one in ledger.gone if one.play == top and one.fate == Fate.PLAYED]
    back = [one.track for one in ledger.of([top]) if one.came_back and one.track.state == State.LYING]
    return any(track.place.apart(place) < t.UNMOVED for track in back for place in places)
