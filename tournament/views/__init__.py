"""One file a screen. Views read forms, call an action, and render."""
