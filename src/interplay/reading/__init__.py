"""Files and services as Documents."""
