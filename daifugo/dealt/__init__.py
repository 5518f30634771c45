"""Games in which the program deals, and so knows every card. docs/dealt-games.md describes them."""

from daifugo.dealt.actions import Action, Ask, Bomb, Draw, Give, Move
from daifugo.dealt.dealing import deal, from_hands
from daifugo.dealt.game import DealtGame, View

__all__ = ["Action", "Ask", "Bomb", "DealtGame", "Draw", "Give", "Move", "View", "deal", "from_hands"]
