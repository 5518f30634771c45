"""From frames to tracks of cards, and the hands that move them."""
