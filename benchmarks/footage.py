"""`python -m benchmarks.footage CORPUS`: the corpus's own clips, composed and filmed. The tests use this too."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from benchmarks.observing import Timed, watch
from companion_app.camera.follower import Follower
from companion_app.game.commands import Answer, SkipAnswer
from companion_app.game.draft import Draft
from companion_app.game.journal import Journal
from companion_app.game.questions import NEW_LEAD, NO
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store

Label = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    """What a clip should have given, and what it gave."""

    wanted: list[str]
    found: list[str]


def labels(corpus: Path, kind: str) -> dict[str, Label]:
    rows = map(json.loads, (corpus / "video" / kind / "labels.jsonl").read_text("utf-8").splitlines())
    return {row["clip"]: row for row in rows}


def composed(label: Label, frames: Iterable[Timed]) -> Outcome:
    """Every move with its player, and no question."""
    options = dict(zip(*[iter(label["options"].split())] * 2, strict=True))
    players, asked = options["--players"].split(","), []
    with closing(Store(None)) as store:
        session = Session(Journal.begin(store, make_setup(options.get("--game", "prime"), players=players)))
        referee = session.referee
        for _ in _following(Follower(session), frames):
            while ask := referee.ask:
                asked.append(f"asked {ask.topic}")
                _wave_away(session)
        moves = [(players[line.seat or 0], str(line.play or "pass")) for line in referee.journal.lines]
    return Outcome([_move(*move) for move in label["moves"]], [_move(*move) for move in moves] + asked)


def filmed(label: Label, frames: Iterable[Timed]) -> Outcome:
    """The cards of every play that was ruled on or asked about. These clips follow no rules, so a refusal counts.

    Cards that lie there in the first frame are old. A question about something that has no name is `?`.
    """
    drafts: dict[str, Draft] = {}
    with closing(Store(None)) as store:
        session = Session(Journal.begin(store, make_setup("prime")))
        referee = session.referee
        for _ in _following(Follower(session), frames):
            drafts |= referee.drafts | {one.move.id: one.draft for one in referee.unsettled}
            while referee.ask:
                _wave_away(session)
                drafts |= referee.drafts
    laid = [card for event in label["events"] if event["t"] > 0 for card in event.get("lay", ())]
    found = [str(slot.card or "?") for draft in drafts.values() for slot in draft.slots if not slot.sign]
    return Outcome(sorted(laid), sorted(found))


def _following(follower: Follower, frames: Iterable[Timed]) -> Iterator[None]:
    for frame in frames:
        follower.follow(frame.seen)
        yield
    follower.finish()
    yield


def _wave_away(session: Session) -> None:
    ask = session.referee.ask
    session.perform(Answer(NO) if ask and ask.topic == NEW_LEAD else SkipAnswer())


def _move(player: str, play: str) -> str:
    return " ".join([player, *sorted(play.split())])


def measure(corpus: Path) -> None:
    for kind, judge in (("composed", composed), ("filmed", filmed)):
        right = Counter[bool]()
        for name, label in labels(corpus, kind).items():
            outcome = judge(label, watch(corpus / "video" / kind / name))
            right[is_right := outcome.found == outcome.wanted] += 1
            print(f"{kind}/{name}:", "right" if is_right else f"{outcome.wanted} was taken for {outcome.found}")
        print(f"{kind}: {right[True]} of {right.total()}")


if __name__ == "__main__":
    typer.run(measure)
