"""The adapter protocol: requests, replies, and the worker processes that exchange them."""
