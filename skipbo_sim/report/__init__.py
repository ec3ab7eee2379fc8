"""Findings as a PDF."""
