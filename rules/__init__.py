"""The five games as pure functions on frozen values: no Flask, no OpenCV, no I/O."""
