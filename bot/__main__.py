"""`python -m bot` is the `starmarshal` command."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="starmarshal")
