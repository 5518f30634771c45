"""From one picture to cards in rows."""
