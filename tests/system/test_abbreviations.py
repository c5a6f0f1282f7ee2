"""A flag may be cut short, and what 1.0.0 took keeps its meaning however many flags are added."""
from pathlib import Path

import pytest
from product import EXAMPLE, run

SETTINGS = {"spool": "a", "inbox": "a", "outbox": "a", "threads": "7", "kernel": "portable", "settle": "7s", "rescan": "7s",
            "durable": "false", "keep-inputs": "false", "max-file-size": "7G", "task": "rate", "method": "csp", "max-solutions": "7",
            "timeout": "7s", "format": "csv", "box": "2x3", "seed": "7"}
COMMON = [*SETTINGS, "no-durable", "no-keep-inputs", "config", "help"]
OWN = {"watch": "once", "solve": "output shard list", "compare": "", "hint": "output shard all", "status": "json",
       "generate": "output count level symmetry"}


def abbreviations(flag, flags):
    return [flag[:n] for n in range(1, len(flag)) if sum(other.startswith(flag[:n]) for other in flags) == 1]


@pytest.mark.parametrize("command", OWN)
def test_every_released_abbreviation_is_taken(command):
    flags = COMMON + OWN[command].split()
    switches = "durable keep-inputs no-durable no-keep-inputs help once list all json".split()
    words = [f"--{short}" + ("" if flag in switches else "=1") for flag in flags for short in abbreviations(flag, flags)]
    assert f"sudokud {command}" in run(command, *words, "--help").stdout


def test_the_shortest_ones_keep_their_meaning():
    whole = run("config", *(f"--{flag}={value}" for flag, value in SETTINGS.items())).stdout
    short = run("config", *(f"--{(abbreviations(flag, COMMON) + [flag])[0]}={value}" for flag, value in SETTINGS.items())).stdout
    assert short == whole != run("config").stdout
    Path("a.conf").write_text(whole)
    assert run("config", "--c", "a.conf").stdout == whole
    assert run("hint", "--a", input=EXAMPLE).stdout.count("\n") > EXAMPLE.count(".")
    assert run("generate", "--l", "easy").stdout == run("generate", "--level", "easy").stdout
