from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load

CLEAN = "# Café\nDISCORD_TOKEN=a.b.c\nDATABASE_PATH=Données/été.db\n"


def read(tmp_path, data, **environment):
    (file := tmp_path / ".env").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load(file, environment)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.partition("\n")[2].encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "  discord_token = a.b.c  \n\nexport Database_Path='Données/été.db'\nLOG_LEVEL=\n",
        "DISCORD_TOKEN=“a.b.c”\rDATABASE_PATH=“Données/été.db”",
        'DISCORD_TOKEN="Bot a.b.c" # mine\nDATABASE_PATH=Données/été.db\u00a0',
    ],
)
def test_a_file_as_people_save_it(tmp_path, data):
    found = read(tmp_path, data)
    assert (found.discord_token.get_secret_value(), found.database_path) == ("a.b.c", Path("Données/été.db"))


def test_a_quoted_windows_path_keeps_its_backslashes(tmp_path):
    assert str(read(tmp_path, r'DATABASE_PATH="C:\bots\new.db"').database_path) == r"C:\bots\new.db"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("\nDISCORD_TOKEN: secret", "Line 2"),
        ("secret", "Line 1"),
        ("DISCORD_TOKEN=sec ret", "DISCORD_TOKEN"),
        ("BACKUPS_KEPT=0", "BACKUPS_KEPT"),
        (CLEAN.encode("utf-16-le"), "UTF-8"),
    ],
)
def test_a_fault_is_named_without_showing_the_token(tmp_path, data, cause):
    with pytest.raises(SettingsError, match=cause) as raised:
        read(tmp_path, data)
    assert "sec" not in str(raised.value)


def test_the_environment_outranks_the_file(tmp_path):
    found = read(tmp_path, CLEAN, DATABASE_PATH="other.db", DISCORD_TOKEN="")
    assert (found.database_path, found.discord_token.get_secret_value()) == (Path("other.db"), "a.b.c")


def test_the_example_lists_every_setting_with_its_default():
    example = Path(".env.example")
    assert load(example, {}) == Settings()
    assert all(f"\n{name.upper()}=" in example.read_text(encoding="utf-8") for name in Settings.model_fields)
