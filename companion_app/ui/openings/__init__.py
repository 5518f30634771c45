"""The screen on which a game's opening hands are typed or photographed."""
