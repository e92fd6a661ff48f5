import json
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext
from tqdm import tqdm

from simulation import engine


class Command(BaseCommand):
    help = gettext("Run the feedback loop in one world, in many, or over a sweep of one or two knobs.")
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        rules = ", ".join(engine.RULES)
        parser.add_argument(
            "--policies",
            metavar="A,B",
            help=gettext("Rules to run, each compared with the first: %s. Default: narrow,wide.") % rules,
        )
        parser.add_argument(
            "--sweep",
            action="append",
            default=[],
            metavar="KNOB=A,B",
            help=gettext("Run the worlds at each of these values of a knob. Give it twice for a grid."),
        )
        parser.add_argument(
            "--jobs", type=int, default=1, metavar="N", help=gettext("Processes to use. Default: 1.")
        )
        parser.add_argument("--format", choices=("table", "json", "csv"), default="table")
        parser.add_argument(
            "--table", choices=engine.TABLES, help=gettext("Which table to print as text or CSV.")
        )
        knobs = parser.add_argument_group(gettext("knobs"))
        for knob in engine.KNOBS.values():
            if knob.kind is bool:
                knobs.add_argument(_option(knob.name), action=BooleanOptionalAction, help=gettext(knob.help))
            else:
                limits = gettext("From %(minimum)s to %(maximum)s. Default: %(default)s.") % {
                    "minimum": knob.minimum,
                    "maximum": knob.maximum,
                    "default": knob.default,
                }
                knobs.add_argument(_option(knob.name), metavar="N", help=f"{gettext(knob.help)} {limits}")

    def handle(self, *args: Any, **options: Any) -> None:
        request = _read_request(options)
        table_names = engine.TABLES_OF_KIND[request.kind]
        if options["table"] not in (None, *table_names):
            raise CommandError(
                "--table: " + gettext("This run has these tables: %s.") % ", ".join(table_names)
            )
        if options["jobs"] < 1:
            raise CommandError("--jobs: " + gettext("Use at least one process."))

        result = _run(request, options["jobs"], quiet=options["verbosity"] == 0)
        if options["format"] == "json":
            self.stdout.write(json.dumps(result))
        elif options["format"] == "csv":
            self.stdout.write(engine.to_csv(engine.build_table(result, options["table"] or table_names[0])))
        else:
            self._print(result, options["table"] or ("cells" if request.sweep else "rules"))

    def _print(self, result: engine.Result, table_name: str) -> None:
        table = engine.build_table(result, table_name)
        self.stdout.write(gettext(table.title), self.style.MIGRATE_HEADING)
        self.stdout.write(engine.to_text(table) + "\n\n")
        for sentence in engine.summarize(result):
            self.stdout.write(sentence.render(gettext))


def _read_request(options: dict[str, Any]) -> engine.Request:
    data = {field: options[field] for field in (*engine.KNOBS, "policies")}
    axes = [axis.partition("=") for axis in options["sweep"]]
    data["sweep"] = [{"knob": knob.strip().replace("-", "_"), "values": values} for knob, _, values in axes]
    try:
        return engine.Request.from_data(data)
    except engine.InvalidRequest as error:
        lines = [f"{_option(field)}: {message.render(gettext)}" for field, message in error.errors.items()]
        raise CommandError("\n".join(lines)) from None


def _run(request: engine.Request, jobs: int, quiet: bool) -> engine.Result:
    # With None, tqdm draws the bar only if standard error is a terminal.
    hidden = True if quiet or request.total_worlds == 1 else None
    try:
        with tqdm(
            total=request.total_worlds, unit=" " + gettext("worlds"), leave=False, disable=hidden
        ) as bar:
            return engine.run(request, jobs=jobs, progress=bar.update)
    except KeyboardInterrupt:
        raise CommandError(gettext("Stopped before the end."), returncode=130) from None


def _option(field: str) -> str:
    return "--" + field.replace("_", "-")
