"""The ruling on one play against a field (P6–P20, P31)."""

from daifugo.errors import InputError
from daifugo.prime.numbers import is_prime, tower
from daifugo.prime.plays import JOKER_VALUES, Play
from daifugo.prime.rules import BASIC, Rules
from daifugo.rulings import Effect, Question, Reason, Ruling, Topic, Verdict, query, refusal, revolution_effect
from daifugo.seats import Pass

GROTHENDIECK = 57
RAMANUJAN = 1729


def judge(play: Play | Pass, on: Play | None = None, *, revolution: bool = False, rules: Rules = BASIC) -> Ruling:
    """Rules on `play`, with `on` as the field or None for a lead. The checks come in P13's order."""
    field = None if on is None else field_value(on)
    if isinstance(play, Pass):
        return Ruling(Verdict.PASS)
    if fault := _form_fault(play):
        return refusal(fault)
    if play.factors and not rules.composites:
        return refusal(Reason.NO_COMPOSITES, _value(play))
    if not rules.allows(len(play.cards)):
        return refusal(Reason.TOO_MANY_CARDS, _value(play))
    if on is not None and not set(play.counts) & set(on.counts):
        return refusal(Reason.WRONG_COUNT, _value(play))
    if play.is_lone_joker:
        return Ruling(Verdict.VALID, effects=(Effect.JOKER_CLEAR,))
    if play.undeclared:
        return query(Reason.JOKER_UNDECLARED, Question(Topic.JOKER, count=play.undeclared))
    spelled = play.spelled()
    value, *operands = map(int, spelled)
    if any(digits.startswith("0") for digits in spelled):
        return refusal(Reason.LEADING_ZERO, _value(play))
    if 1 in operands:
        return refusal(Reason.FACTOR_BELOW_TWO, value)
    if field is not None and (value >= field if revolution else value <= field):
        return refusal(Reason.TOO_LARGE if revolution else Reason.TOO_SMALL, value)
    if not play.factors and value == GROTHENDIECK:
        return Ruling(Verdict.VALID, value=value, effects=(Effect.CUT,))
    if not play.factors and value == RAMANUJAN:
        return Ruling(Verdict.VALID, value=value, effects=(revolution_effect(not revolution),))
    if falsehood := _falsehood(play, value, operands):
        return Ruling(Verdict.FOUL, falsehood, value, penalty=rules.penalty_for(cards_put_down(play, on)))
    return Ruling(Verdict.VALID, value=value)


def cards_put_down(play: Play, on: Play | None) -> int:
    """Factor cards included. A play in digits has as many main cards as the field demands."""
    main = max(len(play.cards), len(on.cards) if on else 0)
    return main + len(play.all_cards) - len(play.cards)


def _value(play: Play) -> int | None:
    digits = play.spelled()[0]
    return int(digits) if digits.isdigit() and digits[0] != "0" and not play.is_lone_joker else None


def field_value(field: Play) -> int:
    value = None if _form_fault(field) else _value(field)
    if value is None:
        raise InputError("“{field}” cannot be the field: it is not a number", field=field)
    return value


def _form_fault(play: Play) -> Reason | None:
    if play.malformed or not all(play.numbers) or not all(play.factors):
        return Reason.MALFORMED
    suited = [card for card in play.all_cards if card.suit]
    if play.factors and len(set(suited)) < len(suited):
        return Reason.MALFORMED
    if play.is_lone_joker:
        return Reason.JOKER_WITH_FACTORS if play.factors else None
    too_many = len(play.jokers) > sum(card.is_joker for card in play.all_cards)
    return Reason.BAD_DECLARATION if too_many or any(v not in JOKER_VALUES for v in play.jokers) else None


def _falsehood(play: Play, value: int, operands: list[int]) -> Reason | None:
    if not play.factors:
        return None if is_prime(value) else Reason.NOT_PRIME
    if is_prime(value):
        return Reason.PRIME_WITH_FACTORS
    supply = iter(operands)
    terms = [[next(supply) for _ in term] for term in play.factors]
    if not all(is_prime(term[0]) for term in terms):
        return Reason.FACTOR_NOT_PRIME
    product = 1
    for term in terms:
        product *= tower(term, cap=value + 1)
    return None if product == value else Reason.WRONG_PRODUCT
