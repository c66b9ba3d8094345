"""A run with nothing to do: the paper's DAG, with empty files as its results."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
STUDY = ROOT / "studies/paper-round-trip.yaml"
PAPER = ["--snakefile", ROOT / "Snakefile", "--configfile", STUDY]
ONE_RULE = ["--snakefile", "one_rule.smk"]


def _snakemake(scratch, *options):
    command = [sys.executable, "-m", "snakemake", "--cores", "1", *options]
    done = subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True)
    return done.stdout + done.stderr


def prepare(_, scratch):
    (scratch / "one_rule.smk").write_text('rule a:\n    output: "a"\n    shell: "touch a"\n')
    _snakemake(scratch, *ONE_RULE)
    models = re.findall(r"(?:model|comet|similarity): ([\w.-]+/[\w.-]+)", STUDY.read_text())
    (scratch / ".emodrift").mkdir()
    revisions = {f"{model}@main": "0" * 40 for model in models}
    (scratch / ".emodrift/revisions.json").write_text(json.dumps(revisions))
    for outputs in re.findall(r"output: (.*)", _snakemake(scratch, *PAPER, "--dry-run")):
        for path in (scratch / name for name in outputs.split(", ")):
            (path.parent if path.suffix else path).mkdir(parents=True, exist_ok=True)
            path.touch()
    _snakemake(scratch, *PAPER, "--touch", "--forceall", "--no-hooks")
    return 0, None


def _best_of_five(scratch, options):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        assert "Nothing to be done" in _snakemake(scratch, *options)
        times.append(time.perf_counter() - start)
    return min(times), None


def emodrift(_, scratch):
    return _best_of_five(scratch, PAPER)


def one_rule_workflow(_, scratch):
    return _best_of_five(scratch, ONE_RULE)
