"""Past games: listing, resuming and erasing them."""

import time
from contextlib import suppress
from dataclasses import replace

from companion_app.game.journal import Journal, outcome_of
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Listing, Outcome, Store
from daifugo import InputError

_DAY = 24 * 60 * 60


def catch_up(store: Store) -> None:
    """Works out the results that are not stored yet. After an upgrade that is all of them, once."""
    outcomes: dict[int, Outcome] = {}
    for number, started in store.without_results():
        with suppress(StorageError):
            journal = Journal.open(store, number)
            is_import = journal.revision == 1 and len(journal.moves) > 1
            outcomes[number] = outcome_of(journal.timeline, 0, started if journal.moves and not is_import else None)
    if outcomes:
        store.put_outcomes(outcomes)


def past_games(store: Store, most: int = -1) -> list[Listing]:
    """Newest first. One that is damaged has no result, and hides no other."""
    catch_up(store)
    return [one if one.result else _worked_out(store, one) for one in store.listings(most)]


def _worked_out(store: Store, listing: Listing) -> Listing:
    with suppress(StorageError):
        return replace(listing, result=outcome_of(Journal.open(store, listing.number).timeline, 0, None).result)
    return listing


def last_played(store: Store) -> int:
    """The game to resume: that in which a move was last made. An import or an empty game does not bury it.

    Once it is over, a game that has been started since takes its place.
    """
    catch_up(store)
    if (last := store.last_played()) is None:
        raise InputError("there is no saved game to resume")
    (number, result), [newest] = last, store.listings(1)
    is_waiting = newest.result is not None and newest.result.moves == 0
    return newest.number if result and result.ranking and is_waiting else number


def resume(store: Store) -> Journal:
    return Journal.open(store, last_played(store))


def was_left_open(store: Store) -> bool:
    """Whether the window was closed on a game that is not over."""
    catch_up(store)
    result = (store.last_played() or (0, None))[1]
    return result is not None and result.in_window and result.moves > 0 and not result.ranking


def erase_deleted(store: Store) -> None:
    """After a day, by when nobody can still be playing a game that was deleted by mistake."""
    store.erase_deleted(time.time() - _DAY)
