"""The scorekeeper, which counts each seat's luck so that estimates can take it out."""
