"""The remote's New game: what it offers, the table that it starts from, and the game that its choices make."""

from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

from companion_app.club.history import resume
from companion_app.game.setup import Setup
from companion_app.live.snapshot import Snapshot
from companion_app.present.form import Form, Player
from companion_app.present.language import _
from companion_app.present.words.online import PRESET_NOTES
from companion_app.present.words.options import GAMES, PRESET_NAMES, SEATING_NAMES, WHO_LEADS
from companion_app.rooms.terms import options_of
from companion_app.storage.checking import Json, checked
from companion_app.storage.games import Store
from daifugo import InputError
from daifugo.variant import Variant
from daifugo.variants import VARIANTS

_CHOICES = ("seating", "clock", "players", "leader")


def on_offer() -> Json:
    return {
        "games": {game: _game(variant) for game, variant in VARIANTS.items()},
        "seatings": {key: {"title": _(title), "note": _(note)} for key, (title, note) in SEATING_NAMES.items()},
    }


def _game(variant: Variant) -> Json:
    return {
        "title": _(GAMES[variant.name]),
        "who_leads": _(WHO_LEADS[variant.name]),
        "most_players": variant.most_players,
        "presets": {
            name: {"title": _(PRESET_NAMES[name]), "note": _(PRESET_NOTES[name]), "clock": variant.has_clock(rules)}
            for name, rules in variant.presets.items()
        },
    }


def last_setup(now: Snapshot | None, folder: Path) -> Setup | None:
    """That of the running game, or else of the one last played. It may read the disk."""
    if now:
        return now.setup
    with closing(Store(folder)) as store, suppress(InputError):
        return resume(store).setup
    return None


def table_of(setup: Setup | None) -> Json:
    """The last rules and players, to start from. `same_rules` says that the rules are no preset's."""
    form, is_preset = Form(), True
    if setup:
        variant, rules = setup.variant, setup.start.rules
        unclocked = {variant.with_turn_seconds(one, 0): name for name, one in reversed([*variant.presets.items()])}
        preset = unclocked.get(variant.with_turn_seconds(rules, 0))
        form, is_preset = replace(form.with_preset(variant.name, preset), clock=setup.clock), preset is not None
        if setup.seated:
            form = replace(form, seating="placed" if setup.sides else "turns", players=_players(setup))
    return {key: value for key, value in asdict(form).items() if key != "options"} | {"same_rules": not is_preset}


def _players(setup: Setup) -> tuple[Player, ...]:
    """A hand is given only where it was not the usual deal."""
    variant, start, count = setup.variant, setup.start, len(setup.names)
    hours = setup.sides or [one.hour for one in Form().with_player_count(count).players]
    usual = variant.usual_hands(start.rules, count)
    held = [variant.cards_held(start, seat) for seat in range(count)]
    return tuple(
        Player(name, None if hand in usual else hand, round(hour) % 12)
        for name, hand, hour in zip(setup.names, held, hours, strict=True)
    )


def read_form(data: Json, last: Setup | None) -> Form:
    """What is left out is as the preset has it. Raises `ValueError` if no page would send this."""
    game, preset = checked(data.get("game", "prime"), str), checked(data.get("preset", ""), str)
    if game not in VARIANTS:
        raise ValueError(game)
    form = Form().with_preset(game, preset or None)
    if data.get("same_rules") is True and last and last.variant.name == game:
        form = form.with_options(**options_of(last.start.rules))
    try:
        return form.with_json({key: data[key] for key in _CHOICES if key in data})
    except InputError as error:
        raise ValueError from error
