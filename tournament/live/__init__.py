"""Snapshots of the public pages, and the stream that carries them."""
