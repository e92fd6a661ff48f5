import json

import pytest
from django.core.management import CommandError, call_command

from tests.golden import HISTORIES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_output(tmp_path, capsys, encoding):
    (file := tmp_path / "history.json").write_text(json.dumps(HISTORIES[-1]), encoding)
    call_command("replay", file, "--format", "json")
    assert json.loads(capsys.readouterr().out) == {"phones": HISTORIES[-1]["phones"]}


def test_standard_input_as_a_table(site):
    lines = site.run("replay", "-", input=json.dumps(HISTORIES[1])).stdout.splitlines()
    assert lines[1] == "  Points: Space 6, Making 2, Body 1"
    assert lines[-1].split()[-3:] == ["1", "1/2", "1/10"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"actions": [{"phone": "left", "type": "reset"}, {"phone": "right", "type": "undo"}]}', "Action 2"),
        ('{"actions": [', "not valid JSON"),
        ("{}", "a list named “actions”"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["rules", "cut off", "no actions", "deep"],
)
def test_errors_name_the_cause(tmp_path, content, cause):
    (file := tmp_path / "history.json").write_text(content)
    with pytest.raises(CommandError, match=cause):
        call_command("replay", file)
