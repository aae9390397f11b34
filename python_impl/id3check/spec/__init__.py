"""The data that every part shares: cases, replies, declarations and findings."""
