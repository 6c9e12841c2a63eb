"""Lists in, rankings out."""
