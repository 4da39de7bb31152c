"""The `dooms` command, and its one error exit. Each command imports what it needs when it runs."""

import gc
import io
import os
import sys
from pathlib import Path

import click

from journal.cli import check, completion, expand, export, pack, play, prompt, repair, roll
from journal.cli.options import home_option
from journal.errors import DoomsError
from journal.world.marks import clean


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@home_option
@play.plain_option
@click.version_option(package_name="three-dooms-journal", prog_name="dooms")
@click.pass_context
def dooms(context: click.Context, home: Path | None, plain: bool) -> None:
    """Play the story of a stone-age town. With no command, resume the latest town or found the first."""
    if not context.invoked_subcommand:
        context.invoke(play.play, home=home, plain=plain)


for command in (
    play.play,
    play.new,
    play.auto,
    play.list_towns,
    export.export,
    repair.repair,
    prompt.prompt,
    roll.roll,
    expand.expand,
    check.check,
    pack.pack,
    completion.completion,
):
    dooms.add_command(command)


def _fail(message: str, status: int = 1) -> int:
    click.echo(" ".join(clean(message).split()), err=True)
    return status


def run(arguments: list[str] | None = None) -> int:
    try:
        status = dooms.main(arguments, prog_name="dooms", standalone_mode=False)
        sys.stdout.flush()
    except DoomsError as error:
        return _fail(str(error))
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        # Python flushes once more as it exits, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
    except Exception as error:
        if os.environ.get("DOOMS_DEBUG"):
            raise
        return _fail(f"Something went wrong ({error!r}); every answer so far is saved, and DOOMS_DEBUG=1 shows where.")
    return status if isinstance(status, int) else 0


def main() -> None:
    # Loading makes many objects and no garbage, so at the usual threshold the collector only slows the launch.
    gc.set_threshold(100_000)
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    status = run()
    gc.freeze()  # or Python searches the whole town for garbage on its way out
    sys.exit(status)
