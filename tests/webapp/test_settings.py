import pytest

from threesomes.webapp.settings import Settings, SettingsError


def test_the_command_line_beats_the_environment_which_beats_the_default(tmp_path):
    environment = {"THREESOMES_PORT": "81", "THREESOMES_WORKERS": " 4 ", "THREESOMES_THREADS": "", "DATABASE_URL": ""}
    settings = Settings.from_environment(environment, port=82, data_dir=tmp_path)
    assert settings == Settings(port=82, workers=4, data_dir=tmp_path)


def test_variables_that_an_orchestrator_adds_are_let_be():
    assert Settings.from_environment({"THREESOMES_SERVICE_HOST": "x", "THREESOMES_PORT_8000_TCP": "x"}) == Settings()


@pytest.mark.parametrize(
    ("environment", "port"),
    [
        ({"PORT": "5001"}, 5001),
        ({"PORT": "5001", "THREESOMES_PORT": "81"}, 81),
        ({"THREESOMES_PORT": "tcp://10.0.0.1:80", "THREESOMES_HTTPS_PORT": "tcp://10.0.0.2:443"}, 8000),
        ({"THREESOMES_PORT": "tcp://10.0.0.1:80", "PORT": "5001"}, 5001),
    ],
)
def test_a_hosts_port_is_taken_and_a_kubernetes_link_is_not(environment, port):
    assert Settings.from_environment(environment) == Settings(port=port)


def test_the_prefix_comes_from_the_public_url_or_script_name():
    public = Settings.from_environment({"THREESOMES_PUBLIC_URL": "https://Example.org/Cards/"})
    assert (public.public_origin, public.prefix) == ("https://example.org", "/Cards")
    assert Settings.from_environment({"SCRIPT_NAME": "/cards/"}).prefix == "/cards"


def test_https_is_switched_off_by_flag_or_variable():
    off = Settings(https=False)
    assert Settings.from_environment({}, https=False) == Settings.from_environment({"THREESOMES_HTTPS": "off"}) == off


@pytest.mark.parametrize(
    ("variable", "value", "hint"),
    [
        ("THREESOMES_PORT", "eighty", "whole number from 0 to 65535"),
        ("PORT", "eighty", "whole number"),
        ("THREESOMES_HTTPS", "maybe", "on or off"),
        ("SCRIPT_NAME", "cards", "such as /cards"),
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
