"""The online game: its people, rooms and dealt games, with no network in it."""
