"""The camera's part in a game: from frames to commands for its session, with its health and its last minute."""
