"""From a path or a stream to the reader of its format."""
