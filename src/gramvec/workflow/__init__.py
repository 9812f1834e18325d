"""What the Snakemake rules call: jobs, resources, the start and end of a run, locks and the launcher."""
