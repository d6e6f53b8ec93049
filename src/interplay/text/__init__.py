"""Sentences, words, abbreviations and tree structures."""
