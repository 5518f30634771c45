"""The two games, by name."""

from daifugo import classic, prime
from daifugo.classic.variant import ClassicVariant
from daifugo.prime.variant import PrimeVariant
from daifugo.records.record import Game
from daifugo.variant import Variant

Play = prime.Play | classic.Play
Rules = prime.Rules | classic.Rules

PRIME: Variant = PrimeVariant()
CLASSIC: Variant = ClassicVariant()
VARIANTS = {variant.name: variant for variant in (PRIME, CLASSIC)}


def variant_of(value: Game | Rules | Play) -> Variant:
    return PRIME if isinstance(value, prime.Game | prime.Rules | prime.Play) else CLASSIC
