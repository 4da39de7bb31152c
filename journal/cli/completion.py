"""`dooms completion`."""

import click


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that completes commands, towns and tables: eval "$(dooms completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(context.find_root().command, {}, "dooms", "_DOOMS_COMPLETE", f"{shell}_source")
