"""What the reader of Threed's table needs made in advance."""
