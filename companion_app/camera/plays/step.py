"""Plays from tracks: a pure step from one state of the table to the next, with orders for the referee.

docs/live-game.md tells the same from the players' side.
"""

from dataclasses import replace

from companion_app.camera.plays.clearing import notice_sweep
from companion_app.camera.plays.handfuls import handfuls, is_convincing
from companion_app.camera.plays.new_cards import know_old_cards, take, take_cards_laid_again, take_new_cards
from companion_app.camera.plays.newest import close_gone, declare, declare_when_still, follow_laying, reopen
from companion_app.camera.plays.orders import Fate
from companion_app.camera.plays.seats import Whose
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step, drop
from companion_app.game.commands import Withdraw
from vision.track.tracks import Table


def step(plays: Plays, table: Table, now: Situation) -> Step:
    """Call it again with the same table, once its orders have been carried out, until it gives none."""
    began = table.time if plays.began is None and table.is_read else plays.began
    plays = replace(plays, ledger=plays.ledger.following(table), began=began)
    rules = follow_laying, know_old_cards, take_cards_laid_again, take_new_cards, notice_sweep, declare_when_still
    for rule in rules:
        plays, orders = rule(plays, table, now)
        if orders:
            return plays, orders
    return plays, []


def flip(plays: Plays, table: Table, now: Situation) -> Step:
    """Turns the table's reading direction round, and with it the play in view."""
    plays, laying = replace(plays, flipped=not plays.flipped), plays.laying
    if laying and now.setup.variant.spells_numbers and laying.is_newest(now):
        return reopen(plays, laying, laying.tracks, table, now)
    return plays, []


def dismiss(plays: Plays, _table: Table, _now: Situation) -> Step:
    """The proposal is no play. Its cards are left alone from now on."""
    return (drop(plays, plays.laying, Fate.OLD), [Withdraw(plays.laying.id)]) if plays.laying else (plays, [])


def stop(plays: Plays, table: Table, now: Situation) -> Step:
    """No more frames are coming, for now. A whole play is declared, and any other is new again when they do."""
    laying, waiting = plays.laying, handfuls(plays.ledger.fresh(table))
    if waiting and is_convincing(waiting[0], plays.ledger):
        plays, orders = take(plays, waiting[0], table, now)
        return (plays, orders) if orders else stop(plays, table, now)
    if laying is None or laying.declared:
        return plays, []
    if laying.gone is not None:
        return close_gone(plays, laying, table, now, Whose.UNKNOWN)
    if laying.wait(now, plays.delay) and not plays.by_tap:
        return declare(plays, table, now)
    return replace(plays, laying=None, ledger=plays.ledger.without(laying.id)), []
