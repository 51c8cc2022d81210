"""Help that draws on the sports. They are asked only when it is shown, since that is slow."""

import tomllib
from typing import Any

from typer.core import TyperCommand, TyperGroup

from dicesports.registry import SPORTS, folder


def _with_examples(text: str | None, context: Any) -> str | None:
    """Adds the lines that each sport's examples.toml has for this command."""
    name = " ".join(context.command_path.split()[1:])
    files = (folder(sport) / "examples.toml" for sport in SPORTS)
    found = [tomllib.loads(file.read_text("utf-8")) for file in files if file.exists()]
    lines = "".join(f"\n  {line}" for examples in found for line in examples.get(name, ()))
    heading = "\n\n\b\nExamples:" if lines and "\nExample" not in (text or "") else ""
    return f"{text}{heading}{lines}" if lines else text


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        self.help = _with_examples(self.help, ctx)
        return super().get_help(ctx)

    def parameter(self, name: str) -> Any:
        return next(each for each in self.params if each.name == name)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        self.help = _with_examples(self.help, ctx)
        return super().get_help(ctx)
