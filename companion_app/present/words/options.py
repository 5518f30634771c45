"""The names of games, presets, rules and titles, with a line of explanation for each rule."""

from companion_app.present.language import later
from daifugo.classic import Title

GAMES = {"prime": later("Prime Daifugō"), "classic": later("Classic Daifugō")}
WHO_LEADS = {"prime": later("Who leads?"), "classic": later("Who holds the 3♦?")}
PRESET_NAMES = {
    "basic": later("Basic"),
    "official": later("Official"),
    "online": later("Online"),
    "tournament": later("Tournament"),
    "sapporo-open": later("Sapporo Open"),
    "sapporo-light": later("Sapporo Light"),
    "house": later("House"),
    "federation": later("Federation"),
    "uecda": later("UEC contest"),
    "tycoon": later("Tycoon"),
}
PRESET_NOTES = {
    "basic": later("No clock. Fouls are explained, and play goes on until everyone has a place."),
    "official": later("A minute to study the deal and a minute a turn. Run out of time and you come last."),
    "online": later("A minute a turn. The game ends when the first player is out."),
    "tournament": later("A minute to study and a minute a turn. Fouls are not explained, and the first out wins."),
    "sapporo-open": later("The 2020 Sapporo Cup: a bank of 5 minutes, then 15 seconds a move."),
    "sapporo-light": later("The 2020 Sapporo Cup: 3 minutes, then 10 seconds. Plays of up to 6; a hand of 20 loses."),
    "house": later("The common rules: revolution, eight cut, eleven-back, suit lock, runs and the fall."),
    "federation": later("The Japan Daifugō Federation's: spade three, and no eleven-back."),
    "uecda": later("The computer contest's: one joker, the 3♦ leads, and any card may finish."),
    "tycoon": later("A simple game with no runs or locks. A pass does not put you out of the round."),
}
SEATING_NAMES = {
    "turns": (later("By turn"), later("Each play is taken to be by the player on turn.")),
    "placed": (later("By seat"), later("The camera sees which side a hand comes from, so silent passes are noticed.")),
    "none": (later("No seats"), later("Plays are judged, and no turns or counts are kept.")),
}
RULE_NAMES = {
    "revolution": (later("Revolution"), later("Four of a kind reverse the order.")),
    "eight_cut": (later("Eight cut"), later("An 8 clears the field.")),
    "eleven_back": (later("Eleven-back"), later("A jack reverses the order until the field clears.")),
    "suit_lock": (later("Suit lock"), later("The same suits twice in a row must be followed.")),
    "runs": (later("Runs"), later("Three or more ranks in a row, in one suit, are a play.")),
    "fall": (later("The fall"), later("A daifugō who is not out first comes last.")),
    "forbidden_finish": (later("Forbidden finish"), later("Going out on a joker, an 8 or the top rank comes last.")),
    "spade_three": (later("Spade three"), later("The 3 of spades beats a lone joker.")),
    "five_skip": (later("Five skip"), later("Each 5 skips a player.")),
    "seven_pass": (later("Seven pass"), later("For each 7, give a card to the next player.")),
    "ten_discard": (later("Ten discard"), later("For each 10, throw a card away.")),
    "nine_reverse": (later("Nine reverse"), later("A 9 changes the direction of play.")),
    "number_lock": (later("Number lock"), later("After two ranks in a row, only the next may follow.")),
    "partial_lock": (later("Partial lock"), later("A suit shared by two sets in a row must be followed.")),
    "ambulance": (later("Ambulance"), later("A pair of 9s clears the field.")),
    "rokurokubi": (later("Rokurokubi"), later("A pair of 6s clears the field.")),
    "sandstorm": (later("Sandstorm"), later("Three 3s beat anything.")),
    "queen_bomber": (later("Queen bomber"), later("For each queen, name a rank that everyone discards.")),
    "coup": (later("Coup"), later("Three 9s are a revolution.")),
    "emperor": (later("Emperor"), later("Four ranks in a row, in four suits, are a revolution.")),
    "four_stop": (later("Four stop"), later("A pair of 4s stops a lone 8.")),
    "gekokujo": (later("Gekokujō"), later("If the daihinmin is out first, the ranking turns upside down.")),
}
TITLES = {
    Title.DAIFUGO: later("Daifugō"),
    Title.FUGO: later("Fugō"),
    Title.HEIMIN: later("Heimin"),
    Title.HINMIN: later("Hinmin"),
    Title.DAIHINMIN: later("Daihinmin"),
}
