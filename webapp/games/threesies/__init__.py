"""The pages of Threesies: the finishing order, and What can I play?"""
