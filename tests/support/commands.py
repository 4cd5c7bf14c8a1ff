"""Running the command line inside the test's process."""

import json

from click.testing import CliRunner

from pickwise.interfaces.cli import main


def run(*arguments, typed="", columns=80):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, {"COLUMNS": str(columns)}, catch_exceptions=False)


def take_in(kb, table, flags, command="import"):
    kb.with_name("in.csv").write_text(table, encoding="utf-8")
    return run("history", command, kb, kb.with_name("in.csv"), *flags.split())


def report(done):
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def exported(kb, *flags):
    return report(run("history", "export", kb, *flags))
