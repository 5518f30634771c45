"""The remote's New game: what it offers, the table that it starts from, and the game that its choices make."""

from collections.abc import Mapping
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
from companion_app.storage.checking import Json, checked
from companion_app.storage.games import Store
from companion_app.storage.settings import load_settings
from companion_app.web.rule_fields import field_values, fields_on_offer, with_field_values
from daifugo import InputError
from daifugo.options import options_of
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
            | {"values": field_values(Form(variant.name, name))}
            for name, rules in variant.presets.items()
        },
    } | fields_on_offer(variant.name)


def saved_rules(folder: Path) -> dict[str, Form]:
    """The window's house rules, by name, but for any that are damaged. It reads the disk."""
    forms = {}
    with suppress(InputError):
        for name, rules in load_settings(folder)[0].house_rules.items():
            with suppress(InputError):
                forms[name] = Form().with_json(rules)
    return forms


def last_setup(now: Snapshot | None, folder: Path) -> Setup | None:
    """That of the running game, or else of the one last played. It may read the disk."""
    if now:
        return now.setup
    with closing(Store(folder)) as store, suppress(InputError):
        return resume(store).setup
    return None


def table_of(setup: Setup | None, saved: Mapping[str, Form]) -> Json:
    """The last rules and players, to start from. `same_rules` says that the rules are no preset's."""
    form, is_preset = Form(), True
    if setup:
        presets = [Form(setup.variant.name, name, clock=setup.clock) for name in setup.variant.presets]
        own = presets[0].with_options(**options_of(setup.start.rules))
        form = next((one for one in presets if one.table_rules == own.table_rules), own)
        is_preset = form in presets
        if setup.seated:
            form = replace(form, seating="placed" if setup.sides else "turns", players=_players(setup))
    named = [
        {"title": name, "game": one.game, "clock": one.clock, "values": field_values(one)}
        for name, one in saved.items()
    ]
    choices = {key: value for key, value in asdict(form).items() if key != "options"}
    return choices | {"same_rules": not is_preset, "values": field_values(form), "saved": named}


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


def read_form(data: Json, last: Setup | None, saved: Mapping[str, Form]) -> Form:
    """What is left out is as the preset has it. Raises `ValueError` if no page would send this."""
    game, preset = checked(data.get("game", "prime"), str), checked(data.get("preset", ""), str)
    if game not in VARIANTS:
        raise ValueError(game)
    form = Form().with_preset(game, preset or None)
    if data.get("same_rules") is True and last and last.variant.name == game:
        form = form.with_options(**options_of(last.start.rules))
    if (name := checked(data.get("saved", ""), str)) in saved and saved[name].game == game:
        form = saved[name]
    form = with_field_values(form, checked(data.get("values", {}), Json))
    try:
        return form.with_json({key: data[key] for key in _CHOICES if key in data})
    except InputError as error:
        raise ValueError from error
