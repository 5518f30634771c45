"""The tracks and the plays, on observations that were recorded from the start of two rough generated games."""

import gzip
import json
from pathlib import Path

from companion_app.camera.follower import Follower
from companion_app.game.commands import Answer
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store
from daifugo import Topic
from vision.track.observations import Observation


def refereed(game, sides, jokers=()):
    """Each play with its player. No question may come but those for the `jokers`."""
    session = Session(Journal.begin(Store(None), make_setup(game, players="ABCD", sides=sides)))
    referee, follower, answers = session.referee, Follower(session), iter(jokers)
    with gzip.open(Path(__file__).with_name("recordings") / f"{game}.jsonl.gz") as lines:
        for line in lines:
            follower.follow(Observation.from_json(json.loads(line)))
            if referee.ask:
                assert referee.ask.topic == Topic.JOKER
                session.perform(Answer(next(answers)))
    follower.finish()
    return [(line.game.players[line.seat], line.play) for line in referee.journal.lines if line.play]


def test_a_classic_game_with_a_shaking_camera_fans_tosses_and_an_illegal_play():
    plays = [f"{player}:{' '.join(sorted(map(str, play.cards)))}" for player, play in refereed("classic", (3, 6, 9, 0))]
    assert plays == [
        *("A:7C 7D 7H 7S", "A:6D 6H", "B:5C X", "C:3C X", "C:QC QH QS"),
        *("C:JD", "A:2S", "A:3H", "A:8S", "A:5H 5S"),
    ]


def test_a_prime_game_with_a_leaning_camera_hunting_focus_fouls_and_face_up_discards():
    plays = [f"{player}:{play}" for player, play in refereed("prime", (6, 9, 0, 3), jokers="9Q")]
    assert plays == [
        *("B:27J2T", "D:593", "A:9XA|X=9", "B:AX3|X=Q", "C:57J"),
        *("C:65TK9", "D:8Q3TK", "B:2T7J", "D:97", "B:TK"),
    ]
