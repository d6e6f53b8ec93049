"""The SQLite store, its queries and its exports."""
