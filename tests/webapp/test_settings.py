import pytest

from threesomes.webapp.settings import Settings, SettingsError


def test_the_command_line_beats_the_environment_which_beats_the_default(tmp_path):
    environment = {"THREESOMES_PORT": "81", "THREESOMES_WORKERS": " 4 ", "THREESOMES_THREADS": "", "DATABASE_URL": ""}
    settings = Settings.from_environment(environment, port=82, data_dir=tmp_path)
    assert settings == Settings(port=82, workers=4, data_dir=tmp_path)


def test_variables_that_an_orchestrator_adds_are_let_be():
    assert Settings.from_environment({"THREESOMES_SERVICE_HOST": "x", "THREESOMES_PORT_8000_TCP": "x"}) == Settings()


@pytest.mark.parametrize(
    ("variable", "value", "hint"),
    [
        ("THREESOMES_PORT", "eighty", "whole number from 0 to 65535"),
        ("THREESOMES_WORKERS", "0", "from 1 to 64"),
        ("THREESOMES_RATE_LIMIT", "-1", "whole number"),
        ("THREESOMES_HOST", "localhost:80", "an address alone"),
        ("THREESOMES_DATA_DIR", __file__, "is a file"),
        ("THREESOMES_PUBLIC_URL", "cards.example.org", "https://cards.example.org"),
        ("THREESOMES_SECRET_KEY", "hunter2", "at least 32"),
        ("THREESOMES_WORKER", "2", "Did you mean THREESOMES_WORKERS"),
        ("THREESOMES_DATABASE_URL", "x", "Did you mean DATABASE_URL"),
        ("DATABASE_URL", "mysql://ana:hunter2@db/games", "postgresql://"),
        ("DATABASE_URL", "hunter2", "postgresql://"),
    ],
)
def test_a_bad_setting_is_named_with_a_hint_and_no_secret(variable, value, hint):
    with pytest.raises(SettingsError, match=f"^{variable} .*{hint}") as refusal:
        Settings.from_environment({variable: value})
    assert "hunter2" not in str(refusal.value)
