"""Released functions and classes that changed shape, written on top of today's. A module for each package."""
