"""The API's JSON for plays, rulings, log entries, hints, and games that have ended."""

from collections.abc import Iterable
from typing import Any

from companion_app.present.language import _
from companion_app.present.words.advice import note_text
from companion_app.present.words.online import (
    entry_notes,
    entry_text,
    hint_text,
    line_text,
    play_text,
    refusal_text,
    verdict_word,
)
from companion_app.rooms.actions import entry_of, play_in, write_play
from companion_app.rooms.retelling import Story
from companion_app.rooms.thinking import Hint
from companion_app.storage.checking import Json
from companion_app.storage.online_schemas import Entry, StoredGame
from daifugo import Card, Ruling, prime
from daifugo.ai import Review
from daifugo.cards import RANKS
from daifugo.classic.legal import by_strength
from daifugo.dealt import DealtGame, Give
from daifugo.variants import VARIANTS, Play, variant_of


def cards_json(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def hand_json(hand: Iterable[Card], game: str) -> list[str]:
    """Weakest first."""
    by_value = VARIANTS[game].spells_numbers
    return cards_json(sorted(hand, key=lambda c: ((RANKS + "X").index(c.rank), c.suit) if by_value else by_strength(c)))


def parts_json(play: Play) -> list[Json]:
    is_alone = isinstance(play, prime.Play) and play.is_lone_joker
    return [
        {"card": str(part.card)} | ({} if part.value is None or is_alone else {"value": part.value})
        if part.card
        else {"sign": part.sign}
        for part in variant_of(play).parts(play)
    ]


def ruling_json(ruling: Ruling, after: DealtGame[Any]) -> Json:
    """For the player who gave the order."""
    move, state = after.moves[-1] if ruling.accepted else None, after.state
    return {
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "value": None if ruling.value is None else str(ruling.value),
        "effects": ruling.effects,
        "penalty": ruling.penalty,
        "text": entry_text(entry_of(move, state.players, state.rules)) if move else refusal_text(ruling),
        "drawn": cards_json(move.cards) if move and not isinstance(move.action, Give) else [],
    }


def entry_json(entry: Entry, with_parts: bool = False) -> Json:
    data: Json = {"id": entry.id, "kind": entry.kind, "name": entry.name, "text": entry_text(entry)}
    if entry.kind in ("start", "end", "called_off"):
        data["game"] = entry.count
    if entry.seat is not None:
        data["seat"] = entry.seat
    if entry.verdict:
        data |= {"verdict": entry.verdict, "reason": entry.reason or None, "value": entry.value or None}
        data |= {"effects": entry.effects, "penalty": entry.penalty, "notes": entry_notes(entry)}
    if entry.kind == "play":
        play = play_in(entry)
        data |= {"play": str(play), "shown": play_text(play), "word": verdict_word(entry)}
        data |= {"has_factors": entry.has_factors} | ({"parts": parts_json(play)} if with_parts else {})
    return data


def hints_json(hints: list[Hint]) -> Json:
    found = [{"kind": hint.kind, "text": hint_text(hint), "line": _line_json(hint.line)} for hint in hints]
    return {"hints": found, "text": hint_text(hints[0]) if hints else _("No play was found.")}


def story_json(number: int, stored: StoredGame, story: Story) -> Json:
    steps = [
        entry_json(step.entry, with_parts=True)
        | {"id": at, "has_factors": False, "cards": cards_json(step.cards)}
        | {"hands": [hand_json(hand, stored.game) for hand in step.hands], "field": cards_json(step.table.field)}
        | {"field_value": step.table.value, "pile": step.table.pile, "reversed": step.table.reversed}
        for at, step in enumerate(story.steps)
    ]
    return {
        "number": number,
        "game": stored.game,
        "players": [player.name for player in stored.players],
        "ranking": story.ranking,
        "record": story.record,
        "sufu": story.sufu,
        "steps": steps,
    }


def review_json(review: Review) -> Json:
    notes = [
        {
            "step": note.move,
            "seat": note.seat,
            "kind": note.kind,
            "text": note_text(note, line_text),
            "line": _line_json(note.line),
        }
        for note in review.notes
    ]
    return {"notes": notes, "complete": review.complete}


def _line_json(line: Iterable[Play]) -> list[Json]:
    return [
        {"play": write_play(play), "parts": parts_json(play), "shown": play_text(play), "value": _value(play)}
        for play in line
    ]


def _value(play: Play) -> str | None:
    return play.spelled()[0] if isinstance(play, prime.Play) and not play.is_lone_joker else None
