"""Generated decks and table scenes, and loaders for real photos. Runs from a checkout."""
