"""What every command needs: the decorator, common options, the context and the terminal."""
