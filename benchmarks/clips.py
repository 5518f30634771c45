"""The clips of the live-game benchmark. Each is filmed once, and kept with the truth about it."""

import json
import pickle
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from companion_app.game.inference import cards_held
from companion_app.game.setup import Setup, make_setup
from daifugo import Record, prime, read_record
from datasets.cards.decks import design_deck
from datasets.cards.kits import held_out_kit
from datasets.clips.bots import classic_record, prime_record
from datasets.clips.cutouts import cut_out_pack
from datasets.clips.filming import HEIGHT, WIDTH, Film, Pack
from datasets.clips.rough.filming import RoughFilm
from datasets.clips.rough.refusals import games_after
from datasets.clips.rough.staging import Habits
from datasets.clips.staging import Troubles
from datasets.clips.turns import Turn, turns_of
from datasets.corpus import photo_sets
from datasets.scenes.hands import load_hands
from datasets.scenes.tables import table_top
from vision.arrays import Pixels

# One round: what is filmed, and how many games of it.
ROUND = {"prime, tournament": 10, "prime, four seats": 1, "classic, four seats": 1, "classic, contest": 1}
_MOST_PLAYS = 50  # of one game
_MOST_ROUGH_PLAYS = 30
_PACKS = ("generated", "train/copag-singles", "generated", "check/ee326-singles")


@dataclass(frozen=True)
class Clip:
    video: Path
    kind: str
    pack: str
    setup: Setup
    turns: list[Turn]
    laid_between: list[tuple[float, float]]
    seconds: float
    refused: tuple[tuple[float, float, Turn], ...] = ()  # illegal plays: when each was begun, and when it was gone
    troubles: tuple[tuple[float, str], ...] = ()  # what was staged when


def clip(corpus: Path, folder: Path, kind: str, seed: int, rough: bool = False, hands: str = "train") -> Clip:
    """A rough clip's arms come from the corpus's `hands`: "train" or "check"."""
    prefix = f"rough-{hands}-" if rough else ""
    video = folder / f"{prefix}{kind.replace(', ', '-').replace(' ', '-')}-{seed}.mp4"
    truth = video.with_suffix(".pickle")
    if not truth.exists():
        folder.mkdir(parents=True, exist_ok=True)
        filmed = _film_rough(corpus, video, kind, seed, hands) if rough else _film(corpus, video, kind, seed)
        truth.write_bytes(pickle.dumps(filmed))
    kept: Clip = pickle.loads(truth.read_bytes())
    return replace(kept, video=video)


def _film(corpus: Path, video: Path, kind: str, seed: int) -> Clip:
    rng = Random(f"{kind} {seed}")
    record, turns, sides = _game(corpus, kind, rng)
    turns, source = turns[:_MOST_PLAYS], _PACKS[seed % len(_PACKS)]
    film = Film(turns, sides, _pack(corpus, source, rng), table_top(rng, WIDTH, HEIGHT), Troubles(), rng)
    film.save(video)
    setup = _setup(record, kind, sides)
    # Every other two-player game is followed by turn alone, and every other contest game without seats.
    if seed % 2 and kind.endswith("tournament"):
        setup = replace(setup, sides=())
    elif seed % 2 and kind.endswith("contest"):
        setup = make_setup("classic", "uecda")
    return Clip(video, kind, source, setup, turns, film.stage.laid_between, film.stage.time)


def _film_rough(corpus: Path, video: Path, kind: str, seed: int, hands: str) -> Clip:
    rng = Random(f"rough {hands} {kind} {seed}")
    record, turns, sides = _game(corpus, kind, rng)
    turns, source = turns[:_MOST_ROUGH_PLAYS], _PACKS[seed % len(_PACKS)]
    pack, cutouts = _pack(corpus, source, rng), _hands(corpus / "hands" / hands)
    film = RoughFilm(turns, games_after(record), sides, pack, cutouts, Habits(), rng)
    film.save(video)
    setup, stage = _setup(record, kind, sides), film.stage
    return Clip(video, kind, source, setup, turns, stage.laid_between, stage.seconds, (*stage.refused,), film.troubles)


def _game(corpus: Path, kind: str, rng: Random) -> tuple[Record, list[Turn], list[float]]:
    """A record, its turns, and each seat's hour on the picture's clock face."""
    while True:
        try:
            record = _record(corpus, kind, rng)
            turns = turns_of(record, rng)
            break
        except ValueError:
            continue
    seats, first = len(record.start.players), rng.choice([3, 6, 6, 9])
    return record, turns, [(first + seat * 12 / seats) % 12 for seat in range(seats)]


def _pack(corpus: Path, source: str, rng: Random) -> Pack:
    deck = design_deck(held_out_kit(), rng)
    # Covered up to a corner that has no index, a joker is a blank strip that nobody could name.
    pack = Pack.printed(replace(deck, joker_mark="stacked") if deck.joker_mark in ("across", "none") else deck)
    if source != "generated":
        part, name = source.split("/")
        pack, _ = cut_out_pack(photo_sets(corpus / "photos" / part)[name], pack)
    return pack


def _setup(record: Record, kind: str, sides: list[float]) -> Setup:
    players = record.start.players
    game = "prime" if isinstance(record.start, prime.Game) else "classic"
    hands = [cards_held(record.start, seat) or 11 for seat in range(len(players))]
    preset = "uecda" if kind.endswith("contest") else None
    return make_setup(game, preset, players, hands, sides, record.start.turn or 0)


@cache
def _hands(folder: Path) -> list[Pixels]:
    return load_hands(folder)


@cache
def _tournament_games(corpus: Path) -> list[str]:
    lines = (corpus / "prime/games.jsonl").read_text("utf-8").splitlines()
    return ["\n".join(json.loads(line)["lines"]) for line in lines]


def _record(corpus: Path, kind: str, rng: Random) -> Record:
    if kind.endswith("tournament"):
        return read_record(rng.choice(_tournament_games(corpus)))
    if kind.endswith("contest"):
        return read_record(rng.choice(sorted((corpus / "classic/uecda").glob("*.txt"))).read_bytes())
    return (prime_record if kind.startswith("prime") else classic_record)(rng, 4)
