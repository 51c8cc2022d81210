"""One module for each command or small group, each with a Typer `app`."""
