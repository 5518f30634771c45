"""A call as eSpeak can read it. It says "Chinese letter" for each kanji, "ha" for は, and "ichi hyaku" for 100."""

import re

from companion_app.present.calls import Call

# Every word with kanji that a call can hold. A test fails if the Japanese of a call gains another.
# 終了 is read as おわり, because eSpeak 1.51 says "ryau" for りょう, and so 投了 as こうさん.
_READINGS = dict(
    pair.split(":")
    for pair in """
    素数:そすう 素因数:そいんすう 因数:いんすう 指数:しすう 合成数:ごうせいすう 枚数:まいすう 数字:すうじ
    数:かず 枚目:まいめ 段目:だんめ 何枚:なんまい 枚:まい 秒:びょう 1回:いっかい 1つ:ひとつ 回:かい 何:なん
    革命:かくめい 中:ちゅう 返し:がえし 反則:はんそく 上が:あが 大富豪:だいふごう 都落:みやこお 終了:おわり
    切り:ぎり 飛び:とび 渡:わた 捨:す 止め:どめ で止め:でとめ 片:かた 救急車:きゅうきゅうしゃ 首:くび 砂嵐:すなあらし
    下剋上:げこくじょう 場:ば 流:なが 山札:やまふだ 手札:てふだ 手番:てばん 親:おや 人:ひと 戻:もど 指定:してい
    出:だ 合成数出:ごうせいすうだ 成功:せいこう 自己:じこ 訂正:ていせい 残:のこ 時間切:じかんぎ 終:お 先:さき
    質問:しつもん 答:こた 必要:ひつよう 当てはま:あてはま 宣言:せんげん 積:せき 合:あ 記録:きろく 同:おな 大:おお
    始:はじ 作:つく 置:お 使:つか 値:あたい 付:つ 引:ひ 組:くみ 階段:かいだん 種類:しゅるい 強:つよ 次:つぎ 含:ふく
    多:おお 超:こ 確認:かくにん 前回:ぜんかい 順位:じゅんい 続:つづ 読み方:よみかた 〜:から =:イコール ×:かける ^:べき
    上限:じょうげん 達:たっ 負:ま 投了:こうさん 決:き 一度:いちど 取り消:とりけ
    判定:はんてい 読み上げ:よみあげ 以上:いじょう 小:ちい ・:、 （:、 ）:、
    """.split()  # noqa: SIM905  (a list would take a line for each)
)
_PARTICLES = {"は": " わ ", "を": " お "}
_WORD = re.compile("|".join(map(re.escape, sorted(_READINGS, key=len, reverse=True))) + "|[はを]|[0-9]+")
_DIGITS = ("", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_PLACES = ("", "じゅう", "ひゃく", "せん")
_IRREGULAR = {300: "さんびゃく", 600: "ろっぴゃく", 800: "はっぴゃく", 3000: "さんぜん", 8000: "はっせん"}
# It spells out a name in any other script, letter by letter.
_READABLE = {"ja": re.compile("[ぁ-んァ-ヴー0-9 、]*"), "en": re.compile("[ -ɏ]*")}


def espeak_text(call: Call) -> str:
    readable = _READABLE[call.language].fullmatch
    return " ".join(
        (address if readable(address) else "") + (kana(words) if call.language == "ja" else words)
        for words, address in call.sentences
    )


def kana(words: str) -> str:
    """With spaces between words, because a long run of kana gets a single stress."""
    return " ".join(_WORD.sub(lambda found: _reading(found[0]), words).split())


def _reading(word: str) -> str:
    return _PARTICLES.get(word) or " " + (_READINGS.get(word) or _number(word))


def _number(digits: str) -> str:
    """Of four digits at most: longer numbers are called card by card."""
    words = []
    for place, digit in reversed(list(enumerate(map(int, reversed(digits))))):
        if digit:
            regular = ("" if digit == 1 and place else _DIGITS[digit]) + _PLACES[place]
            words.append(_IRREGULAR.get(digit * 10**place, regular))
    return " ".join(words) or "ゼロ"
