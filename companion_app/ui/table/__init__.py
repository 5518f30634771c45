"""The Table screen of a refereed game. Its ruling and its list of moves serve other screens too."""
