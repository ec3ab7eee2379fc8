"""Experiments on Skip-Buno-10's rules and manners."""
