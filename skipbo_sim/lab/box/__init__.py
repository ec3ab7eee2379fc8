"""The first page for an owner's own box: a file to fill in, and a study that is sized to fit."""
