# A workstation. Snakemake reads this profile unless told otherwise.
cores: all
# Settings files carry every parameter and the code version.
rerun-triggers: [mtime, input]
rerun-incomplete: true
scheduler: greedy
