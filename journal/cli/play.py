"""The commands that found, play and list towns."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.cli.options import complete_town, home_option, seed_option, towns_folder
from journal.errors import DoomsError
from journal.world.marks import TOWN, clean

if TYPE_CHECKING:
    from journal.campaign.campaign import Campaign
    from journal.rules.autopilot import Policy

events_option = click.option(
    "--events", type=click.IntRange(8, 40), metavar="N", help="From 8 to 40, at the founding. [default: 20]"
)
players_option = click.option("--players", metavar="NAMES", help="A table of friends, oldest first: Ana,Bo,Cy.")
plain_option = click.option("--plain", is_flag=True, help="No colour, drawing or cursor movement.")


def _found(home: Path, name: str | None, seed: int | None, events: int | None, players: str | None) -> "Campaign":
    from journal.campaign.campaign import Campaign
    from journal.campaign.own_content import content_for
    from journal.campaign.shelf import Shelf
    from journal.campaign.towns import cards_seen, find_town
    from journal.rules.friends import read_players

    if name is not None and (folder := find_town(home, name)):
        raise DoomsError(f"There is already a town called {name}, in {folder}.")
    seen = cards_seen(home) if seed is None else ()
    friends = () if players is None else read_players(players)
    content, notices = content_for(home)
    campaign = Campaign.found(content, name, Shelf(home), seed=seed, events=events, seen_cards=seen, players=friends)
    campaign.notices += notices
    return campaign


def _resume(home: Path, folder: Path, seed: int | None, events: int | None, players: str | None) -> "Campaign":
    from journal.campaign.campaign import Campaign
    from journal.campaign.own_content import content_for
    from journal.campaign.shelf import Shelf
    from journal.rules.friends import read_players
    from journal.rules.overrule import change_setting

    friends = None if players is None else read_players(players)
    content, notices = content_for(home, folder)
    campaign = Campaign.resume(content, Shelf(home, folder))
    campaign.notices += notices
    world = campaign.world
    for flag, given, own in (("--seed", seed, world.seed), ("--events", events, world.events)):
        if given not in (None, own):
            campaign.close()
            raise DoomsError(f"{world.name_of(TOWN)} was founded with {flag} {own}, which cannot be changed now.")
    if friends not in (None, world.settings.players):
        campaign.act("the change of players", lambda turn: change_setting(turn, f"players {players}"))
    return campaign


def _sit(campaign: "Campaign", *, is_new: bool, is_plain: bool) -> None:
    from journal.repl.start import play

    play(campaign, is_new=is_new, is_plain=is_plain or click.get_current_context().find_root().params["plain"])


@click.command()
@click.argument("town", required=False, shell_complete=complete_town)
@seed_option
@events_option
@players_option
@plain_option
@home_option
def play(
    town: str | None, seed: int | None, events: int | None, players: str | None, plain: bool, home: Path | None
) -> None:
    """Resume TOWN, or found it under that name."""
    from difflib import get_close_matches

    from journal.campaign.towns import find_town, latest_town, present_name, town_folders

    home = towns_folder(home)
    folder = latest_town(home) if town is None else find_town(home, town)
    if folder:
        _sit(_resume(home, folder, seed, events, players), is_new=False, is_plain=plain)
        return
    similar = get_close_matches(town or "", [present_name(folder) for folder in town_folders(home)], 1, 0.75)
    campaign = _found(home, town, seed, events, players)
    campaign.notices += [f"This founds a new town. If you meant {name}, /quit and play that." for name in similar]
    _sit(campaign, is_new=True, is_plain=plain)


@click.command()
@click.argument("town", required=False)
@seed_option
@events_option
@players_option
@plain_option
@home_option
def new(
    town: str | None, seed: int | None, events: int | None, players: str | None, plain: bool, home: Path | None
) -> None:
    """Found another town, and be offered names for it."""
    _sit(_found(towns_folder(home), town, seed, events, players), is_new=True, is_plain=plain)


@click.command()
@click.argument("town")
@seed_option
@events_option
@players_option
@click.option("--policy", type=click.Choice(["careful", "random"], case_sensitive=False), default="careful")
@home_option
def auto(
    town: str, seed: int | None, events: int | None, players: str | None, policy: "Policy", home: Path | None
) -> None:
    """Found TOWN, play it to the end unattended, and write its chronicle."""
    from journal.campaign.unattended import play_unattended
    from journal.publish.town_files import write_town_files

    campaign = _found(towns_folder(home), town, seed, events, players)
    assert campaign.folder
    for notice in campaign.notices:
        click.echo(clean(notice), err=True)
    try:
        play_unattended(campaign, policy)
        files = write_town_files(campaign.folder, campaign.history.done)
    finally:
        campaign.close()
    world = campaign.world
    click.echo(f"{world.name_of(TOWN)} {world.ending} in year {world.year}, after {len(world.chapters)} chapters.")
    click.echo(files.chronicle)


@click.command("list")
@home_option
def list_towns(home: Path | None) -> None:
    """List the towns, with year, state and folder."""
    from journal.campaign.towns import load, present_name, town_folders
    from journal.repl.page import width_of

    home = towns_folder(home)
    rows = []
    for folder in town_folders(home):
        try:
            world = load(folder).world
            state = world.ending or (f"playing, chapter {len(world.chapters)}" if world.chapters else "founding")
            rows.append((world.name_of(TOWN), f"year {world.year}", state, str(folder)))
        except DoomsError:
            rows.append((present_name(folder), "", "cannot be opened", str(folder)))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo(clean("  ".join(padded).rstrip()))
    if not rows:
        click.echo(f"There are no towns in {home} yet; `dooms` founds one.")
