"""A step of a lesson: a small position, and a goal that only the rules can declare reached."""

from dataclasses import dataclass, replace

from companion_app.practice.match import PLAYER, Match
from companion_app.practice.options import Options
from daifugo import Pass, Verdict, dealt
from daifugo.ai.solver import parse_hand
from daifugo.variants import Rules, variant_of


@dataclass(frozen=True, kw_only=True)
class Step:
    """Moves are written as plays, or as `pass`, `draw`, `give CARDS` or `bomb RANKS`."""

    topic: str
    task: str
    hands: tuple[str, ...]  # the learner's first
    answer: tuple[str, ...]
    goal: str = Verdict.VALID  # a verdict or an effect that one of the learner's moves must get
    text: str = ""  # the explanation, if it is not the topic's own
    before: tuple[str, ...] = ()  # the moves that bring the turn to the learner
    leader: int | None = None  # of those moves; by default they are the last seats' turns
    pile: str = ""  # its top cards, where the step is about drawing
    previous: tuple[int, ...] = ()  # the last game's ranking


def action_of(move: str, rules: Rules) -> dealt.Action:
    verb, _, rest = move.partition(" ")
    if verb == "give":
        return dealt.Give(parse_hand(rest, rules))
    plain: dict[str, dealt.Action] = {"pass": Pass(), "draw": dealt.Draw(), "bomb": dealt.Bomb(rest)}
    return plain.get(verb) or variant_of(rules).parse(move)


@dataclass(frozen=True)
class Exercise:
    """A step while it is being tried. Make one with `begin`."""

    step: Step
    start: Match
    match: Match
    miss: Match | None = None  # what came of the last try, if it ended the turn short of the goal

    @staticmethod
    def begin(step: Step, rules: Rules) -> "Exercise":
        """Raises `InputError` if the deck of these rules lacks the step's cards."""
        seats = range(len(step.hands))
        game = dealt.from_hands(
            [str(seat) for seat in seats],
            rules,
            [parse_hand(hand, rules) for hand in step.hands],
            pile=parse_hand(step.pile, rules) if step.pile else (),
            leader=seats[-len(step.before)] if step.leader is None else step.leader,
            previous=step.previous,
        )
        for move in step.before:
            _ruling, game = game.act(game.waiting or PLAYER, action_of(move, rules))
        match = Match.of(Options(variant_of(rules).name), game)
        return Exercise(step, match, match)

    @property
    def moves(self) -> tuple[dealt.Move, ...]:
        """The learner's, in this try."""
        return self.match.game.moves[len(self.start.game.moves) :]

    @property
    def is_done(self) -> bool:
        rulings = [move.ruling for move in self.moves]
        return self._is_turn_over and any(self.step.goal in (one.verdict, *one.effects) for one in rulings)

    @property
    def _is_turn_over(self) -> bool:
        return bool(self.moves) and self.match.ask is None and self.moves[-1].action != dealt.Draw()

    def with_match(self, match: Match) -> "Exercise":
        """A try that misses is kept to be shown, and the cards are dealt again."""
        if self.is_done:
            return self
        after = replace(self, match=match, miss=None)
        return replace(self, match=self.start, miss=match) if after._is_turn_over and not after.is_done else after

    def again(self) -> "Exercise":
        return Exercise(self.step, self.start, self.start)

    def solved(self) -> "Exercise":
        """With the step's own answer played."""
        exercise = self.again()
        for move in self.step.answer:
            exercise = exercise.with_match(exercise.match.act(PLAYER, action_of(move, self.start.game.state.rules)))
        return exercise
