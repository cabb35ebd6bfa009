"""What the sights of `vision.watching` mean in a game of Threesomes.

deciding    the game's `record`, the `memory` and one sight in; nothing new, a turn or a doubt out. It is pure
updating    brings the memory up to date
scene       sets the table against the last seven cards
waiting     keeps the deals whose players are not known yet
words       says what came of it
following   does all that for a run of frames, with nobody to ask
"""
