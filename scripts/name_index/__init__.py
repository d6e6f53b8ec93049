"""The parts of build_names.py."""
