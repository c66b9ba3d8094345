"""Real Snakemake runs in a scratch folder."""

import os
import subprocess
import sys
from pathlib import Path

import polars as pl
import yaml

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "resources/sample.csv"


class Workflow:
    def __init__(self, folder):
        self.folder = folder

    def command(self, study, *options):
        """`study` is a path, or a dict to save as study.yaml."""
        if isinstance(study, dict):
            text = yaml.safe_dump(study, sort_keys=False)
            study = self.folder / "study.yaml"
            study.write_text(text, encoding="utf-8")
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile"]
        return [*snakemake, "--configfile", study, "--cores", "2", *options]

    def run(self, study, *options, succeeds=True, env=None):
        """Return what the run printed. Put targets before any other option."""
        done = subprocess.run(
            self.command(study, *options),
            cwd=self.folder,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def table(self, study_name, table):
        path = self.folder / "results" / study_name / "tables" / f"{table}.csv"
        return pl.read_csv(path, schema_overrides={"id": pl.String}, infer_schema_length=None)
