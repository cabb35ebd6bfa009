"""The pages of Kerala 9's: all the hands on one screen, a hand from a photo, and Should I call?"""
