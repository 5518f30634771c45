"""Applies one event to a game of Prime Daifugō."""

from dataclasses import replace

from daifugo.cards import DECK, JOKER, Card, ranks_of
from daifugo.prime.events import Draw, Elapse, Event, Lay, Return, TimeOut
from daifugo.prime.game import Game
from daifugo.prime.hands import UNSEEN, Hand
from daifugo.prime.judging import cards_put_down, judge
from daifugo.prime.plays import Play
from daifugo.prime.turns import Outcome, clear_field, end_turn, go_out, is_decided, move_cards
from daifugo.rulings import Effect, Question, Reason, Ruling, Topic, Verdict, query, refusal
from daifugo.seats import Pass, Recount, Resign, check_seat, seats_after, with_item

Result = tuple[Ruling, Game]
_DONE = Ruling(Verdict.VALID)


def apply(game: Game, event: Event) -> Result:
    """The ruling, and the game after it. A move that is not accepted returns the same game."""
    if game.ranking:
        return refusal(Reason.GAME_OVER), game
    if isinstance(event, Elapse):
        return _elapse(game, event.seconds)
    check_seat(event.seat, game.players)
    if isinstance(event, Recount):
        return _recount(game, event)
    if isinstance(event, Return):
        return _return(game, event)
    if game.question:
        return query(Reason.ANSWER_NEEDED, game.question), game
    if isinstance(event, Resign):
        return _resign(game, game.current if event.seat is None else event.seat)
    if event.seat not in (None, game.current):
        return refusal(Reason.OUT_OF_TURN), game
    match event:
        case Draw():
            return _draw(game, event.card)
        case Lay():
            return _lay(game, event)
        case TimeOut():
            return _time_out(game)
        case Pass():
            return _result(Ruling(Verdict.PASS), end_turn(game, idle=_is_idle(game)))


def _result(ruling: Ruling, outcome: Outcome) -> Result:
    game, effects = outcome
    ask = None if game.ranking else game.question or ruling.ask
    return replace(ruling, effects=ruling.effects + effects, ask=ask), game


def _is_idle(game: Game) -> bool:
    return game.field is None and not game.drew


def _pile_is_exact(game: Game) -> bool:
    return game.pile is not None and all(hand.exact for hand in game.hands)


def _draw(game: Game, card: str) -> Result:
    if game.drew:
        return refusal(Reason.ALREADY_DREW), game
    if game.pile == 0 and _pile_is_exact(game):
        return refusal(Reason.PILE_EMPTY), game
    game = move_cards(game, game.current, game.hands[game.current].plus(card), to_pile=-1)
    if _has_burst(game, game.current):
        return _drop(game, game.current, _DONE, Effect.BURST)
    return _DONE, replace(game, drew=True, study=0)


def _has_burst(game: Game, seat: int) -> bool:
    return game.rules.loses_with(game.hands[seat].count or 0)


def _resign(game: Game, seat: int) -> Result:
    if not game.standings.is_in(seat):
        return refusal(Reason.ALREADY_OUT), game
    return _drop(game, seat, _DONE, Effect.RESIGN)


def _drop(game: Game, seat: int, ruling: Ruling, why: Effect) -> Result:
    """The seat takes the lowest free place, and its cards stay out of play."""
    left = replace(game, standings=game.standings.drop(seat))
    return _result(replace(ruling, effects=(why,)), _without(left, seat))


def _without(game: Game, seat: int) -> Outcome:
    """Goes on after that seat has been given its place, on turn or not."""
    owing, debtors = bool(game.debtors), tuple(other for other in game.debtors if other != seat)
    game = replace(game, debtors=debtors, idle_turns=0)
    turn_is_over = not debtors and (owing or seat == game.current)
    return end_turn(game) if turn_is_over or is_decided(game) else (game, ())


def _elapse(game: Game, seconds: float) -> Result:
    if game.time is None or game.question:
        return _DONE, game
    if seconds >= game.time.left:
        return _time_out(game)
    time = game.time.after(seconds)
    return _DONE, replace(game, study=time.study, banks=with_item(game.banks, game.current, time.bank), clock=time.move)


def _time_out(game: Game) -> Result:
    game = replace(game, banks=with_item(game.banks, game.current, 0))
    disqualified = game.rules.time_out == "disqualify"
    if disqualified:
        game = replace(game, standings=game.standings.drop(game.current))
    return _result(Ruling(Verdict.PASS, Reason.TIME_OUT), end_turn(game, idle=_is_idle(game) and not disqualified))


def _lay(game: Game, lay: Lay) -> Result:
    if lay.play is None:
        return _unseen_foul(game, lay.drawn)
    ruling = judge(lay.play, game.field, revolution=game.revolution, rules=game.rules)
    if not lay.play.in_digits and not game.hands[game.current].holds(ranks_of(lay.play.all_cards)):
        return refusal(Reason.NOT_IN_HAND, ruling.value), game
    if not ruling.accepted:
        return ruling, game
    if ruling.verdict == Verdict.FOUL:
        return _foul(game, ruling, lay)
    return _stand(game, ruling, lay.play, lay.last)


def _stand(game: Game, ruling: Ruling, play: Play, last: bool) -> Result:
    seat, count = game.current, cards_put_down(play, game.field)
    factor_cards = len(play.all_cards) - len(play.cards)
    hand = game.hands[seat]
    # Digits do not say which cards were laid, so from then on the hand is an estimate.
    hand = (
        Hand(hand.ranks, exact=False).minus(UNSEEN * count) if play.in_digits else hand.minus(ranks_of(play.all_cards))
    )
    game = replace(
        move_cards(game, seat, hand, to_pile=factor_cards),
        field=_as_field(play, game.field),
        field_cards=game.field_cards + count - factor_cards,
        waiting=frozenset(game.standings.remaining),
        revolution=game.revolution != bool({Effect.REVOLUTION, Effect.COUNTER_REVOLUTION} & set(ruling.effects)),
    )
    clears = Effect.CUT in ruling.effects or Effect.JOKER_CLEAR in ruling.effects
    if clears:
        game = clear_field(game)
    if hand.count == 0 if hand.exact else last:
        game, ruling = go_out(game, seat), replace(ruling, effects=(*ruling.effects, Effect.FINISH))
    elif hand.count == 0:
        ruling = replace(ruling, ask=Question(Topic.OUT, seat))
    return _result(ruling, end_turn(game, again=clears))


def _as_field(play: Play, beaten: Play | None) -> Play:
    """The main number alone. Digits laid on a known count of cards must have had that count."""
    if play.in_digits and beaten and not beaten.in_digits:
        return play.laid_as(len(beaten.cards))
    cards = tuple(Card(card.rank) for card in play.cards)
    return Play(cards, jokers=play.jokers[: cards.count(JOKER)], in_digits=play.in_digits)


def _unseen_foul(game: Game, drawn: str | None) -> Result:
    ruling = Ruling(Verdict.FOUL, Reason.UNSEEN_FOUL, penalty=game.rules.penalty_for(len(drawn or "")))
    if drawn is not None or ruling.penalty:
        return _foul(game, ruling, Lay(None, drawn=drawn))
    game = replace(move_cards(game, game.current, Hand.unknown(), to_pile=0), pile=None)
    return _result(ruling, end_turn(game))


def _foul(game: Game, ruling: Ruling, lay: Lay) -> Result:
    due = ruling.penalty
    count = due if game.pile is None else min(due, game.pile)
    if lay.drawn is not None and not _pile_is_exact(game) and len(lay.drawn) <= due:
        count = len(lay.drawn)  # the players can see the pile, and we cannot
    elif lay.drawn is not None and lay.play and lay.play.in_digits and game.rules.penalty == "as-laid":
        longest = due + len("".join(lay.play.spelled())) - len(lay.play.all_cards)
        count = len(lay.drawn) if count <= len(lay.drawn) <= longest else count
    drawn = lay.drawn if lay.drawn is not None and len(lay.drawn) == count else UNSEEN * count
    game = move_cards(game, game.current, game.hands[game.current].plus(drawn), to_pile=-count)
    ruling = replace(ruling, penalty=count)
    if _has_burst(game, game.current):
        return _drop(game, game.current, ruling, Effect.BURST)
    if count < due and game.rules.short_pile == "others-discard":
        others = seats_after(game.current, len(game.players))[:-1]
        debtors = tuple(seat for seat in others if game.standings.is_in(seat))
        return _result(ruling, (replace(game, shortfall=due - count, debtors=debtors), ()))
    return _result(ruling, end_turn(game, idle=_is_idle(game) and count == 0))


def _return(game: Game, event: Return) -> Result:
    if game.question is None:
        return refusal(Reason.NOTHING_ASKED), game
    seat, owed, given = game.debtors[0], game.question.count, len(event.cards)
    hand = game.hands[seat]
    if event.seat not in (None, seat):
        return refusal(Reason.OUT_OF_TURN), game
    if given > owed or (hand.exact and given < owed):
        return refusal(Reason.BAD_ANSWER), game
    if not hand.holds(event.cards):
        return refusal(Reason.NOT_IN_HAND), game
    hand, ruling = hand.minus(event.cards), _DONE
    game = replace(move_cards(game, seat, hand, to_pile=given), debtors=game.debtors[1:])
    if given < owed or (hand.exact and hand.count == 0):
        game, ruling = go_out(game, seat), replace(ruling, effects=(Effect.FINISH,))
    elif hand.count == 0:
        ruling = replace(ruling, ask=Question(Topic.OUT, seat))
    if game.debtors and not is_decided(game):
        return _result(ruling, (game, ()))
    return _result(ruling, end_turn(replace(game, shortfall=0)))


def _recount(game: Game, event: Recount) -> Result:
    if not 0 <= event.count <= len(DECK) * game.rules.decks or not game.standings.is_in(event.seat):
        return refusal(Reason.BAD_ANSWER), game
    before = game.hands[event.seat].count
    game = move_cards(game, event.seat, Hand.about(event.count), to_pile=(before or 0) - event.count)
    if _has_burst(game, event.seat):
        return _drop(game, event.seat, _DONE, Effect.BURST)
    if event.count:
        return _result(_DONE, (replace(game, idle_turns=0), ()))
    return _result(replace(_DONE, effects=(Effect.FINISH,)), _without(go_out(game, event.seat), event.seat))
