"""`python -m benchmarks.solver CORPUS`: the solver's speed, and the review of the tournament games."""

import json
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import typer

from daifugo import DECK, Card, Record, ai, prime, read_record
from daifugo.ai.prime.knowledge import book_of
from daifugo.ai.prime.playouts import field_of
from daifugo.ai.turns import turns_of_record
from daifugo.prime.legal.packed import pack

_LEAD = ai.position(prime.Rules())
_HANDS = 300
Search = Callable[[list[Card], ai.Budget, Random], Iterator[object]]


def _time(name: str, size: int, search: Search) -> None:
    rng, times, cut_short, found = Random(size), [], 0, 0
    for _ in range(_HANDS):
        hand, budget, start = rng.sample(DECK, size), ai.Budget(), time.process_time()
        found += next(search(hand, budget, rng), None) is not None
        times.append(1000 * (time.process_time() - start))
        cut_short += budget.cut_short
    median, slowest = statistics.median(times), max(times)
    print(f"| {name}, {size} cards | {median:.1f} ms | {slowest:.0f} ms | {found} | {cut_short} |")


def _largest_prime(hand: list[Card], budget: ai.Budget, rng: Random) -> Iterator[object]:
    return ai.best_plays(_LEAD, hand, budget, rng.randint(1, len(hand)), primes=True)


def _knowledge(records: list[Record]) -> None:
    """People sometimes pass by choice, so they knew an answer at least as often as they laid one."""
    fields, answered, known = Counter[str](), Counter[str](), Counter[str]()
    for turn in (turn for record in records for turn in turns_of_record(record)):
        assert isinstance(turn.state, prime.Game)
        if turn.view and (field := field_of(turn.state)) and len(turn.view.hand) >= field[0]:
            size = "1 to 4" if field[0] <= 4 else "5 to 7" if field[0] <= 7 else "8 or more"
            fields[size] += 1
            answered[size] += turn.ruling.verdict == "valid"
            known[size] += bool(book_of(4).fitting(pack(turn.view.hand), field, turn.state.revolution))
    for size, count in sorted(fields.items()):
        people, book = answered[size] / count, known[size] / count
        print(f"{count} fields of {size}: people answered {people:.0%}, and level 4 can answer {book:.0%}")


def _review(records: list[Record], most_cards: int) -> None:
    start = time.process_time()
    reviews = [ai.review(record, most_cards) for record in records]
    kinds = Counter(note.kind for one in reviews for note in one.notes)
    print(
        f"{len(reviews)} games, {sum(one.known for one in reviews)} turns, plays of up to {most_cards} cards:",
        f"{dict(kinds)}; {sum(not one.complete for one in reviews)} cut short; {time.process_time() - start:.0f} s",
    )


def measure(corpus: Path, cards: int = 4) -> None:
    prime.judge(prime.parse_play("2"))  # loads SymPy
    print(f"| {_HANDS} hands | Median | Slowest | Found | Cut short |")
    _time("The largest prime of a random size", 11, _largest_prime)
    _time("The largest prime of a random size", 30, _largest_prime)
    _time("The easiest finish", 11, lambda hand, budget, _: ai.finishes(_LEAD, hand, budget))
    games = map(json.loads, (corpus / "prime/games.jsonl").read_text("utf-8").splitlines())
    records = [read_record("\n".join(game["lines"]), preset="tournament") for game in games]
    _knowledge(records)
    _review(records, cards)


if __name__ == "__main__":
    typer.run(measure)
