"""Follow a game of Threesomes through a camera. The page, the static site and `threesomes watch` all do it so:

stillness   which frames are worth reading
looking     a frame to a `Sight`, read as from above by way of the table's `plane`
deciding    the game's `record`, the `memory` and that sight to nothing new, a turn or a doubt
places      where each card lies and how well it is known, from sight to sight
"""
