"""Watch a table through a camera, whatever the game.

stillness    chooses the frames that are worth reading
looking      reads the playing cards in one as from above, by way of the table's `plane`, and gives a `sight`
bare_table   tells a card that has gone from one that is hidden
places       adds up the evidence for each card where it lies
advice       says what would help a poor view
tracking     what all that carries from one frame to the next

What a sight means is the game's to say: see `vision.threesomes`.
"""
