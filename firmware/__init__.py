"""Installed with pentapad so that `pentapad flash` has its images."""
