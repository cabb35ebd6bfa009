"""The pages of President: the finishing order, the next deal, and What beats this?"""
