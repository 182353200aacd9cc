"""Help pages for people who are not programmers: they name no Python types."""

import re
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand
from typer.models import CommandFunctionType

_TYPE = re.compile(r"<(?:list\[)?(.*?)\]?>")


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Each argument's metavar as it is written, without typer's own braces and brackets."""
        return ["[OPTIONS]", *(str(each.metavar) for each in self.params if each.param_type_name == "argument")]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """An argument stands as `LEMMA`, not `LEMMA <str>`, and an option's choices as `a|b`, not `<list[a|b]>`."""
        for kind, title, in_place_of_type in (("argument", "Arguments", ""), ("option", "Options", r"\1")):
            records = (each.get_help_record(ctx) for each in self.get_params(ctx) if each.param_type_name == kind)
            if rows := [(_TYPE.sub(in_place_of_type, name).strip(), text) for name, text in filter(None, records)]:
                with formatter.section(title):
                    formatter.write_dl(rows)


class Commands(typer.Typer):
    def command(self, *args: Any, **kwargs: Any) -> Callable[[CommandFunctionType], CommandFunctionType]:
        return super().command(*args, cls=PlainCommand, **kwargs)
