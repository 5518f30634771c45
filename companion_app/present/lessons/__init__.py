"""The lessons: the steps of each game, and what the screen shows of one."""
