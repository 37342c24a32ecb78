"""Counts from agent transcripts. No text of a conversation is kept."""
