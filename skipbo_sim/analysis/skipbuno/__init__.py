"""Questions about Skip-Buno-10's rounds, piles and phases, a module each."""
