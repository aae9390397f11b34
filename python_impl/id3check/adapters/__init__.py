"""Reaching a program under test: its configuration, its process, and the bridges."""
