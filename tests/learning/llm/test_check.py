import pytest

from ariel.cli.main import main
from tests.support.llm import Reply


@pytest.fixture
def check(monkeypatch, capsys):
    """Gives the exit code, where text stands for status 1, and the output."""

    def run(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"ARIEL_{name.upper()}", str(value))
        monkeypatch.setattr("sys.argv", ["ariel", "llm", "check"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


def test_a_working_endpoint_passes(fake, check):
    code, output = check(**fake.settings, llm_mapping_seconds=60)
    assert code == 0 and "Generation works" in output and "Mapping works" in output and "Warning" not in output


def test_a_slow_mapping_is_a_warning(fake, check):
    fake.delay = 0.02
    code, output = check(**fake.settings, llm_mapping_seconds=0.01)
    assert code == 0 and "past ARIEL_LLM_MAPPING_SECONDS" in output


def test_a_rejection_is_shown_in_the_endpoint_s_words_without_the_key(fake, check):
    fake.script = [Reply([{"error": {"message": "Key sk-wrong is not valid\x1b[2J"}}], 401)]
    code, _ = check(**fake.settings, llm_api_key="sk-wrong")
    assert "answered 401. Check ARIEL_LLM_API_KEY" in code and "Key *** is not valid" in code and "\x1b" not in code


def test_a_hang_names_the_setting(fake, check):
    fake.hang = True
    assert "ARIEL_LLM_TIMEOUT_SECONDS is 0.05" in check(**fake.settings, llm_timeout_seconds=0.05)[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"llm_base_url": "", "llm_model": ""}, "ARIEL_LLM_BASE_URL: is not set"),
        ({"llm_base_url": ""}, "ARIEL_LLM_MODEL: needs ARIEL_LLM_BASE_URL"),
        ({"llm_model": ""}, "ARIEL_LLM_MODEL: must be set"),
        ({"llm_base_url": "v1"}, "ARIEL_LLM_BASE_URL: must be an http"),
        ({"llm_api_key": "key\n"}, "ARIEL_LLM_API_KEY: must be printable"),
        ({"llm_mapping_seconds": "nan"}, "ARIEL_LLM_MAPPING_SECONDS"),
    ],
)
def test_a_bad_setting_is_named(fake, check, changes, message):
    assert message in check(**fake.settings | changes)[0]
    assert not fake.calls
