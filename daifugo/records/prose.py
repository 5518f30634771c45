"""Tells notation from the words that people write round it."""

import re
from collections.abc import Callable
from itertools import islice

from daifugo.cards import MAX_PLAY
from daifugo.text import plain_cards

_TERMS = re.compile(
    r"パス|ぱす|ドロー|全出し|カマトト|ペナルティー?|グロタンカット|ジョーカー|時間切れ|投了|\b(?:pass|resign|joker|count|return|GC|RR)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"\b(?![atjqkx]+\b)[A-Za-z][a-z]{2,}\b")
_NOTATION = re.compile(r"[0-9ATJQKX%#=*^|]|(?<=[0-9ATJQK])[SHDC]|[SHDC](?=[0-9ATJQK])|[DP](?=[({])")
_DATE_OR_SCORE = re.compile(
    r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]|(^|\s)[0-9]{1,2}:[0-5][0-9]\b|(^|\b(?:won|wins|lost) )[0-9] ?[-–] ?[0-9]\.?$"
)
_GAP = re.compile(r"(?:[\s,、。;!←→※…~]|//|(?<=\s)-+\s|\.(?!\w))+|(?=[(「【])|(?<=[)\]%])(?=[^\x00-\x7f])")
_MORE_OF_A_MOVE = re.compile(
    r"[=*×^|]|#(?![\s\w]*\w)|[(\[]?(?:[DP](?![a-z])|X\s*=|GC|RR|IN\b|ペナ|反則|カマトト|(?:上がり|あがり)(?!\w))"
)
_ONE_CARD = re.compile(r"[SHDC]?(?:1[0-3]|[1-9ATJQKX])[SHDC]?(?:=\w+)?")


def looks_like_a_move(text: str) -> bool:
    """Whether it is mostly notation, though perhaps mistyped."""
    plain = plain_cards(_WORD.sub(lambda word: "_" * len(word[0]), _TERMS.sub("0", text)))
    if is_date_or_score(text) or re.search(r"[぀-ヺ一-鿿]", plain) or not re.search(r"[0-9A-Z%]", plain):
        return False
    return 2 * len(_NOTATION.findall(plain)) >= len(re.findall(r"[\w%#=*^|]", plain))


def is_date_or_score(text: str) -> bool:
    return bool(_DATE_OR_SCORE.search(text))


def without_remark(text: str, is_move: Callable[[str], bool]) -> str:
    """The move that a remark follows. If that cannot be told, the whole text, so that reading it gives the error."""
    if is_move(text):
        return text
    for gap in islice(_GAP.finditer(text), MAX_PLAY):
        move, remark = text[: gap.start()], text[gap.end() :]
        if move and not _goes_on(move, gap[0], remark):
            return move if _is_remark(remark.partition("\t")[0]) and is_move(move) else text
    return text


def _goes_on(move: str, gap: str, rest: str) -> bool:
    unfinished = re.search(
        r"[=*×^|]$|^(?:D|ドロー)\s*(?:[({\[].{1,2}[)}\]]|=?\w)?$|(?<![A-Z])[DP]$", move, re.IGNORECASE
    )
    if unfinished or move.count("(") > move.count(")") or _MORE_OF_A_MOVE.match(rest):
        return True
    if re.search("ペナ(?:ルティー?)?$", move) and re.match("[(0-9]", rest):
        return True
    # Cards that are set apart go on until a word that is no card.
    words = re.split(r"[\s,、]+", plain_cards(re.split(r"[=*×^|)]\s*", move)[-1]))
    following = re.split(r"[\s,、]", rest)[0]
    spaced = all(map(_ONE_CARD.fullmatch, words)) and not gap.strip(" ,") and following != "a"
    return spaced and bool(_ONE_CARD.fullmatch(plain_cards(following)))


def _is_remark(text: str) -> bool:
    bracketed = re.fullmatch(r"[(「【].*[)」】]", text)
    # A stray letter or a second move is a slip, and must not be lost.
    return bool(bracketed) or not (looks_like_a_move(text.rpartition(":")[2]) or re.fullmatch(r"[A-Za-z]", text))
