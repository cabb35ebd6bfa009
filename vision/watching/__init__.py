"""Follow a game of Threesomes through a camera. The page, the static site and `threesomes watch` all do it so:

1. `stillness` chooses the frames that are worth reading.
2. `looking` turns one into a `sight`, reading it as from above by way of the table's `plane`; `baring` says where the
   table shows.
3. `deciding` takes the game's `record`, the `memory` and that sight, and answers: nothing new, a turn or a doubt. It
   is pure. `remembering` and `places` add up the evidence, `scene` weighs it, and `words` says what came of it.

`following` does all three for a run of frames.
"""
