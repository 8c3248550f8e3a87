"""`starmarshal verify`."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from bot.ledger.verify import RECEIPT_HELP, UNKNOWN_RECEIPT, Verdict, read_receipt, verify_file
from bot.rules.core import plural


def _receipt(typed: str) -> str:
    if (receipt := read_receipt(typed)) is None:
        raise click.BadParameter(RECEIPT_HELP)
    return receipt


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--receipt",
    "receipts",
    type=_receipt,
    multiple=True,
    metavar="RECEIPT",
    help="A receipt, from a ruling's footer, that must be in the log. May be given more than once.",
)
def verify(file: BinaryIO, receipts: tuple[str, ...]) -> None:
    """Check every die and link in an exported log.

    FILE is the .jsonl file from /battle export, or - for standard input. Exits with 0 if all is well, or with 1,
    naming the first bad entry or the receipt that is not there.
    """
    try:
        verdict = verify_file(file.read())
    except OSError as error:
        raise click.FileError(file.name, error.strerror) from error
    if verdict.fault:
        _fail(verdict.fault.text)
    if unknown := [receipt for receipt in receipts if verdict.entry_with(receipt) is None]:
        _fail(f"Receipt {unknown[0]} {UNKNOWN_RECEIPT} The log ends at entry {len(verdict.receipts) - 1}.")
    click.echo("\n".join(_findings(verdict, receipts)))


def _fail(why: str) -> None:
    click.echo(f"FAILED: {why}")
    click.get_current_context().exit(1)


def _findings(verdict: Verdict, receipts: tuple[str, ...]) -> Iterator[str]:
    entries, dice = plural(len(verdict.receipts), "entry", "entries"), plural(verdict.dice, "die", "dice")
    yield f"OK: {entries} and {dice}. Every link holds, and every die follows from its seed."
    yield from (f"Seal: {seal}" for seal in verdict.seals)
    yield from (f"Receipt {receipt} is entry {verdict.entry_with(receipt)}." for receipt in receipts)
    if verdict.receipts[-1] in receipts:
        yield "That pins every word of this log."
    else:
        yield f"Last receipt: {verdict.receipts[-1]} (entry {len(verdict.receipts) - 1})"
        yield "Compare it with the footer in Discord: only a receipt shows that a log was not cut short or reworded."
