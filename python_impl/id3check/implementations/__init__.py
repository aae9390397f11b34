"""Implementations under test, built in or the user's own: id3check.yaml describes both."""
