"""The entries of Threesies, as the API describes them."""

from threesomes.webapp.table.finishing import Order

ENTRIES = (Order,)
