"""A play from one photo, for a phone that cannot send video. Taking the photo declares its cards."""

from collections import Counter
from dataclasses import replace

from companion_app.camera.drafts import draft_of
from companion_app.camera.plays.situation import Situation
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import AGAIN
from companion_app.game.referee import Attempt
from companion_app.game.session import Session
from daifugo import InputError
from daifugo.cards import MAX_PLAY
from vision import Reading


def attempt_in(photo: Reading, session: Session) -> Attempt:
    """Raises `InputError` if it shows no new play."""
    now, variant = Situation.of(session), session.setup.variant
    draft = draft_of(_without_old_cards(photo, now), variant)
    last, last_draft = session.in_focus
    is_again = bool(draft.cards) and Counter(draft.cards) == Counter(last_draft.cards)
    if not 0 < draft.card_count <= MAX_PLAY or (is_again and now.newest == last.id):
        raise InputError("no new play was found in the photo")
    return Attempt(Move(Kind.PLAY), draft, doubt=AGAIN * is_again, may_be_reversed=variant.spells_numbers)


def _without_old_cards(photo: Reading, now: Situation) -> Reading:
    """Played cards are left out if they lie apart from the new ones. One that is in their row is asked about."""
    new_rows = {seen.row for seen in photo.seen if seen.card not in now.spent}
    kept = (seen for seen in photo.seen if seen.row in new_rows)
    seen = tuple(replace(one, sure=False, rank_sure=False) if one.card in now.spent else one for one in kept)
    return replace(photo, seen=seen, one_row=photo.one_row or (len(new_rows) == 1 and len(seen) < len(photo.seen)))
