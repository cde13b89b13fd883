"""Fuzzing what we parse ourselves. `python -m tests.fuzz [SECONDS]` runs it; see __main__.py."""
