"""The Click tree, and everything else that touches the terminal."""
