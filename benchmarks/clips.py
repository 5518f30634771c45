"""The clips of the live-game benchmark. Each is filmed once, and kept with the truth about it."""

import json
import pickle
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from companion_app.referee.inference import cards_held
from companion_app.referee.setup import Setup, make_setup
from daifugo import Record, prime, read_record
from datasets.clips.bots import classic_record, prime_record
from datasets.clips.cutouts import cut_out_pack
from datasets.clips.filming import HEIGHT, WIDTH, Film, Pack
from datasets.clips.staging import Troubles
from datasets.clips.turns import Turn, turns_of
from datasets.corpus import photo_sets
from datasets.decks import design_deck
from datasets.kits import held_out_kit
from datasets.tables import table_top

# One round: what is filmed, and how many games of it.
ROUND = {"prime, tournament": 10, "prime, four seats": 1, "classic, four seats": 1, "classic, contest": 1}
_MOST_PLAYS = 50  # of one game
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


def clip(corpus: Path, folder: Path, kind: str, seed: int) -> Clip:
    video = folder / f"{kind.replace(', ', '-').replace(' ', '-')}-{seed}.mp4"
    truth = video.with_suffix(".pickle")
    if not truth.exists():
        folder.mkdir(parents=True, exist_ok=True)
        truth.write_bytes(pickle.dumps(_film(corpus, video, kind, seed)))
    kept: Clip = pickle.loads(truth.read_bytes())
    return replace(kept, video=video)


def _film(corpus: Path, video: Path, kind: str, seed: int) -> Clip:
    rng = Random(f"{kind} {seed}")
    while True:
        try:
            record = _record(corpus, kind, rng)
            turns = turns_of(record, rng)[:_MOST_PLAYS]
            break
        except ValueError:
            continue
    players = record.start.players
    first = rng.choice([3, 6, 6, 9])
    sides = [(first + seat * 12 / len(players)) % 12 for seat in range(len(players))]
    source = _PACKS[seed % len(_PACKS)]
    deck = design_deck(held_out_kit(), rng)
    # Covered up to a corner that has no index, a joker is a blank strip that nobody could name.
    pack = Pack.printed(replace(deck, joker_mark="stacked") if deck.joker_mark in ("across", "none") else deck)
    if source != "generated":
        part, name = source.split("/")
        pack, _ = cut_out_pack(photo_sets(corpus / "photos" / part)[name], pack)
    film = Film(turns, sides, pack, table_top(rng, WIDTH, HEIGHT), Troubles(), rng)
    film.save(video)
    game = "prime" if isinstance(record.start, prime.Game) else "classic"
    hands = [cards_held(record.start, seat) or 11 for seat in range(len(players))]
    preset = "uecda" if kind.endswith("contest") else None
    setup = make_setup(game, preset, players, hands, sides, record.start.turn or 0)
    # Every other two-player game is followed by turn alone, and every other contest game without seats.
    if seed % 2 and kind.endswith("tournament"):
        setup = replace(setup, sides=())
    elif seed % 2 and kind.endswith("contest"):
        setup = make_setup(game, "uecda")
    return Clip(video, kind, source, setup, turns, film.stage.laid_between, film.stage.time)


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
