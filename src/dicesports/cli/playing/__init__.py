"""Playing a saved game in the terminal."""

from dicesports.cli.playing.loop import play_saved

__all__ = ["play_saved"]
