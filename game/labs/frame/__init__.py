"""The parts of the screen that every lab has."""
