"""A conformance suite for the ID3 decision-tree algorithm."""
