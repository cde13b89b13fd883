"""Finds what is wrong with this computer's set-up, and names the fix."""
